//! Ops that, with these sizes and attributes, give their input back.

use ttir_ir::OpRef;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

use crate::Mesh;
use crate::kinds::{I32OrArray, I64, ShardType};
use crate::ops::*;
use crate::passes::support::{filled, is_static};

pub(super) fn folds() -> Patterns {
    Patterns::new()
        .add(drop_idle_pool)
        .add(drop_idle_topk)
        .add(drop_idle_scan)
        .add(drop_idle_scatter)
        .add(drop_idle_requantize)
        .add(drop_idle_shard)
        .add(drop_idle_collective_broadcast)
}

/// A pool whose windows are the single pixels = x
fn drop_idle_pool(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let is_all =
        |name, amount| op.read::<I32OrArray>(name).is_some_and(|list| list.iter().all(|&it| it == amount));
    let is_pool = op.is::<AvgPool2d<'_>>() || op.is::<MaxPool2d<'_>>();
    let is_idle = is_pool
        && is_all("padding", 0)
        && ["kernel", "stride", "dilation"].iter().all(|name| is_all(name, 1));
    is_idle.then(|| op.operand(0).id())
}

/// topk(x) = (x, 0), along a dimension of size 1
fn drop_idle_topk(op: Topk<'_>) -> Option<impl Edit + use<>> {
    let (input, indices) = (op.input_tensor(), op.result_type(1).clone());
    let (x, size) = (input.id(), input.shape()[input.ty().axis(op.dim())?]);
    (size == 1).then_some(move |b: &mut Rewriter<'_>| Ok((x, filled(b, &indices, 0.0)?)))
}

/// mesh_shard(x) = x, on a single device. Along an axis that cuts nothing, a larger mesh copies from its first.
fn drop_idle_shard(op: MeshShard<'_>) -> Option<impl Edit + use<>> {
    let is_one_part =
        op.shard_type() == ShardType::Devices && op.shard_shape().iter().all(|&parts| parts == 1);
    let is_alone = match Mesh::declared_for(*op).ok()? {
        Some(mesh) => mesh.device_count() == 1,
        None => !op.shard_dims().contains(&-1),
    };
    (is_one_part && is_alone).then(|| op.input().id())
}

/// cumsum(x) = cumprod(x) = x, along a dimension of size 1
fn drop_idle_scan(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let x = ((op.is::<Cumsum<'_>>() || op.is::<Cumprod<'_>>()) && is_static(op))
        .then(|| op.operands().tensors().at(0))?;
    (x.shape()[x.ty().axis(op.read::<I64>("dim")?)?] == 1).then(|| x.id())
}

/// scatter(x, no indices, no values) = x
fn drop_idle_scatter(op: Scatter<'_>) -> Option<impl Edit + use<>> {
    (is_static(*op) && op.index().shape().contains(&0)).then(|| op.input().id())
}

/// requantize(x, the type of x) = x
fn drop_idle_requantize(op: Requantize<'_>) -> Option<impl Edit + use<>> {
    (op.input().type_id() == op.result(0).type_id()).then(|| op.input().id())
}

/// collective_broadcast(x) = x, where each device is alone in its group
fn drop_idle_collective_broadcast(op: CollectiveBroadcast<'_>) -> Option<impl Edit + use<>> {
    let groups = op.groups().ok()?;
    let has_all = Mesh::declared_for(*op).ok()?.is_none_or(|mesh| mesh.device_count() == groups.len());
    (has_all && groups.iter().all(|group| group.len() == 1)).then(|| op.input().id())
}
