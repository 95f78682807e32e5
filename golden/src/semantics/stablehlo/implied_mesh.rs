//! The devices of a module that declares no mesh, as those from PyTorch often do not.

use ttir_dialect::Mesh;
use ttir_ir::dialects::Func;
use ttir_ir::{Attr, OpRef};

use super::gspmd;

const GLOBAL_IDS: &str = "use_global_device_ids";

/// One row of as many devices as the first GSPMD sharding or the first collective in the module of `op` names.
pub(crate) fn implied_mesh(op: OpRef<'_>) -> Option<Mesh> {
    let context = op.context();
    if !context.has_name(gspmd::ATTRIBUTE) && !context.has_name(GLOBAL_IDS) {
        return None;
    }
    let by_sharding = |attributes: Attr| {
        gspmd::device_count(context.as_string(context.dict_get(attributes, gspmd::ATTRIBUTE)?)?)
    };
    let by_arguments = |function: Func<'_>| {
        (0..function.input_types().len()).find_map(|index| by_sharding(function.argument_attrs(index)))
    };
    let by_groups =
        |op: OpRef<'_>| Some(context.as_dense(op.attr(GLOBAL_IDS).and(op.attr("replica_groups"))?)?.len());
    let named = |op: OpRef<'_>| {
        by_sharding(op.attributes()).or_else(|| by_groups(op)).or_else(|| by_arguments(op.cast()?))
    };
    let module = op.self_and_ancestors().find(|op| op.name() == "builtin.module")?;
    Mesh::new(1, module.walk().find_map(named)?)
}
