//! The devices of a TTNN module that declares no mesh.

use ttir_dialect::Mesh;
use ttir_ir::{OpRef, View};
use ttir_ttnn::ops::GetDevice;

/// The mesh that the first `ttnn.get_device` in the module of `op` opens.
pub(crate) fn opened_mesh(op: OpRef<'_>) -> Option<Mesh> {
    let table = op.symbol_table().filter(|_| op.context().has_name(GetDevice::NAME))?;
    let shape = table.walk().find_map(|op| op.cast::<GetDevice<'_>>())?.mesh_shape()?;
    Mesh::new(shape.y.try_into().ok()?, shape.x.try_into().ok()?)
}
