//! The groups of devices that take part in a collective.

use ttir_ir::{Attr, Context, DenseElements, OpError, OpRef, ensure, op_error};

use crate::kinds::{AxisRef, InlineMesh, MeshAxesGroups};
use crate::sdy::kinds as sdy;
use crate::sdy::{MAX_DEVICES, ensure_disjoint, named_mesh};
use crate::shapes::show;

/// The ids in each of the `replica_groups` of `op`, whether they are listed or given by axes of a mesh.
/// The `-1`s that fill up a short row are left out.
pub fn replica_groups(op: OpRef<'_>) -> Result<Vec<Vec<i64>>, OpError> {
    let attr = op.attr("replica_groups").ok_or_else(|| op_error!("has no 'replica_groups'"))?;
    match (op.context().as_dense(attr), op.context().read(attr)) {
        (Some(matrix), _) => {
            let mut groups = rows("replica_groups", &matrix)?;
            groups.iter_mut().for_each(|group| group.retain(|&id| id != -1));
            Ok(groups)
        }
        (_, Some(groups)) => along_axes(op, &groups),
        _ => Err(op_error!("needs a matrix or axes of a mesh for 'replica_groups'")),
    }
}

/// The rows of the attribute `name`. A splat can be of any size, so that is limited.
pub(crate) fn rows(name: &str, matrix: &DenseElements) -> Result<Vec<Vec<i64>>, OpError> {
    let shape = matrix.ty().shape();
    let &[count, width] = shape else {
        return Err(op_error!("needs a matrix for '{name}', but has the shape {}", show(shape)));
    };
    ensure!(
        count.saturating_mul(width.max(1)) <= 2 * MAX_DEVICES,
        "has more devices in '{name}' than the limit of {MAX_DEVICES}"
    );
    Ok((0..count)
        .map(|row| (0..width).map(|column| matrix.i64_at((row * width + column) as usize)).collect())
        .collect())
}

fn along_axes(op: OpRef<'_>, groups: &MeshAxesGroups) -> Result<Vec<Vec<i64>>, OpError> {
    let context = op.context();
    let mesh = match context.as_symbol(groups.mesh) {
        Some(name) => named_mesh(op, name)?,
        None => {
            read_mesh(context, groups.mesh).ok_or_else(|| op_error!("needs a mesh in 'replica_groups'"))?
        }
    };
    mesh.check()?;
    let axes = context
        .as_array(groups.axes)
        .and_then(|axes| axes.iter().map(|&axis| read_axis(context, axis)).collect());
    let axes: Vec<_> = axes.ok_or_else(|| op_error!("needs a list of axes in 'replica_groups'"))?;
    ensure_disjoint(&mesh, &axes)?;
    mesh.groups(&axes)
}

fn read_mesh(context: &Context, attr: Attr) -> Option<sdy::Mesh> {
    let Some(InlineMesh { axes, device_ids }) = context.read(attr) else { return context.read(attr) };
    let device_ids = match device_ids {
        Some(ids) => context.as_dense(ids).filter(|ids| ids.len() as i64 <= MAX_DEVICES)?.i64s().collect(),
        None => Default::default(),
    };
    let axes = axes.into_iter().map(|axis| sdy::MeshAxis { name: axis.name, size: axis.size });
    Some(sdy::Mesh { axes: axes.collect(), device_ids })
}

fn read_axis(context: &Context, attr: Attr) -> Option<sdy::AxisRef> {
    let Some(AxisRef { name, sub_axis_info }) = context.read(attr) else { return context.read(attr) };
    let sub_axis = sub_axis_info.map(|part| sdy::SubAxis { pre_size: part.pre_size, size: part.size });
    Some(sdy::AxisRef { name, sub_axis })
}
