//! Collectives, as formulas over one tensor for each device. Devices that get the same tensor share it.

use std::fmt::Display;

use ttir_dialect::Mesh;
use ttir_dialect::kinds::{ReduceType, ShardDirection};
use ttir_dialect::ops::{
    AllGather, AllReduce, AllReduceAsync, AllToAll, CollectiveBroadcast, CollectivePermute,
    DistributedLayerNorm, DistributedRmsNorm, MeshPartition, MeshShard, ReduceScatter,
};
use ttir_ir::{OpError, OpRef, TensorRef, op_error};

use super::MESH_ADVICE;
use crate::{Expr, Graph, SemanticsTable, Shards, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(mesh_shard).moves_data();
    table.define(mesh_partition).moves_data();
    table.define(all_gather).moves_data();
    table.define(all_reduce).adds(Terms::Sum);
    table.define(all_reduce_async).adds(Terms::Sum);
    table.define(reduce_scatter).adds(Terms::Sum);
    table.define(collective_permute).moves_data();
    table.define(collective_broadcast).moves_data();
    table.define(all_to_all).moves_data();
    table.define(distributed_rms_norm);
    table.define(distributed_layer_norm);
}

pub(super) type Exchanged<'g> = Result<Shards<'g>, OpError>;

/// An error that another mesh would avoid.
pub(super) fn wrong_mesh(g: &Graph, op: OpRef<'_>, why: impl Display) -> OpError {
    match Mesh::declared_for(op) {
        Ok(None) => op_error!("on a {} mesh {why} ({MESH_ADVICE})", g.mesh()),
        _ => op_error!("on a {} mesh {why}", g.mesh()),
    }
}

/// `x` in `count` equal parts along `dim`, one for each device of a group.
fn parts<'g>(op: OpRef<'_>, x: Expr<'g>, dim: usize, count: usize) -> Result<Vec<Expr<'g>>, OpError> {
    let size = part_size(op, x, dim, count)?;
    Ok((0..count).map(|index| part(x, dim, size, index)).collect())
}

pub(super) fn part_size(op: OpRef<'_>, x: Expr<'_>, dim: usize, count: usize) -> Result<usize, OpError> {
    let size = x.dim(dim);
    if size.is_multiple_of(count) {
        return Ok(size / count);
    }
    Err(wrong_mesh(
        x.graph(),
        op,
        format_args!("it cannot cut a dimension of {size} into {count} equal parts"),
    ))
}

pub(super) fn part(x: Expr<'_>, dim: usize, size: usize, index: usize) -> Expr<'_> {
    if size == x.dim(dim) { x } else { x.slice(dim, index * size..(index + 1) * size) }
}

pub(super) fn groups_along(g: &Graph, cluster_axis: i64) -> Vec<Vec<usize>> {
    g.mesh().groups(Some(cluster_axis as usize))
}

/// Replaces the tensors of each group, in the group's order, by what `exchange` makes of them: one for
/// each member, or one for all. A device in no group keeps its tensor.
pub(super) fn in_groups<'g>(
    groups: &[Vec<usize>],
    mut shards: Vec<Expr<'g>>,
    exchange: impl Fn(&[Expr<'g>]) -> Result<Vec<Expr<'g>>, OpError>,
) -> Exchanged<'g> {
    let (mut sent, mut received) = (Vec::<Expr<'g>>::new(), Vec::new());
    for group in groups {
        let tensors: Vec<_> = group.iter().map(|&device| shards[device]).collect();
        if sent.is_empty() || sent.iter().zip(&tensors).any(|(a, b)| !a.is(*b)) {
            (received, sent) = (exchange(&tensors)?, tensors);
        }
        group.iter().zip(received.iter().cycle()).for_each(|(&device, &tensor)| shards[device] = tensor);
    }
    Ok(Shards(shards))
}

/// Applies `formula` to each device's pair, but only once to neighbours that hold the same.
fn pairwise<'g>(
    a: &[Expr<'g>],
    b: &[Expr<'g>],
    formula: impl Fn(Expr<'g>, Expr<'g>) -> Expr<'g>,
) -> Vec<Expr<'g>> {
    let mut results = Vec::with_capacity(a.len());
    for device in 0..a.len() {
        let same = device.checked_sub(1).filter(|&last| a[last].is(a[device]) && b[last].is(b[device]));
        results.push(same.map_or_else(|| formula(a[device], b[device]), |last| results[last]));
    }
    results
}

pub(super) fn each<'g>(shards: &[Expr<'g>], formula: impl Fn(Expr<'g>) -> Expr<'g>) -> Vec<Expr<'g>> {
    pairwise(shards, shards, |x, _| formula(x))
}

fn mesh_shard<'g>(g: &'g Graph, op: MeshShard<'_>) -> Exchanged<'g> {
    let mut shards = g.shards(op.input().into());
    let dims = op.cut_dims(g.mesh())?;
    let cuts = dims.into_iter().zip(g.mesh().shape());
    match op.shard_direction() {
        ShardDirection::FullToShard => {
            shards.truncate(1);
            for (dim, count) in cuts {
                let cut = |&x: &Expr<'g>| dim.map_or(Ok(vec![x; count]), |dim| parts(*op, x, dim, count));
                shards = shards.iter().map(cut).collect::<Result<Vec<_>, _>>()?.concat();
            }
        }
        ShardDirection::ShardToFull => {
            if dims[0].is_none() {
                shards.truncate(g.mesh().shape()[1]);
            }
            for (dim, count) in cuts.rev() {
                shards =
                    shards.chunks(count).map(|run| dim.map_or(run[0], |dim| g.concat(run, dim))).collect();
            }
        }
    }
    Ok(Shards(shards))
}

fn mesh_partition<'g>(g: &'g Graph, op: MeshPartition<'_>) -> Exchanged<'g> {
    let groups = g.mesh().groups(op.cluster_axis().map(|axis| axis as usize));
    in_groups(&groups, g.shards(op.input()), |group| {
        let dim = group[0].axis(op.dim());
        let size = part_size(*op, group[0], dim, group.len())?;
        Ok(group.iter().enumerate().map(|(index, &x)| part(x, dim, size, index)).collect())
    })
}

fn all_gather<'g>(g: &'g Graph, op: AllGather<'_>) -> Exchanged<'g> {
    in_groups(&groups_along(g, op.cluster_axis()), g.shards(op.input()), |group| {
        Ok(vec![g.concat(group, group[0].axis(op.all_gather_dim()))])
    })
}

fn all_reduce<'g>(g: &'g Graph, op: AllReduce<'_>) -> Exchanged<'g> {
    reduce_for_all(g, op.input(), op.reduce_type(), op.cluster_axis())
}

fn all_reduce_async<'g>(g: &'g Graph, op: AllReduceAsync<'_>) -> Exchanged<'g> {
    reduce_for_all(g, op.input(), op.reduce_type(), op.cluster_axis())
}

fn reduce_for_all<'g>(g: &'g Graph, input: TensorRef<'_>, reduction: ReduceType, axis: i64) -> Exchanged<'g> {
    in_groups(&groups_along(g, axis), g.shards(input), |group| Ok(vec![reduced(group, reduction)]))
}

fn reduce_scatter<'g>(g: &'g Graph, op: ReduceScatter<'_>) -> Exchanged<'g> {
    in_groups(&groups_along(g, op.cluster_axis()), g.shards(op.input()), |group| {
        parts(*op, reduced(group, op.reduce_type()), group[0].axis(op.scatter_dim()), group.len())
    })
}

/// The result for a whole group. It is stored, or each member would compute it again.
fn reduced<'g>(group: &[Expr<'g>], reduction: ReduceType) -> Expr<'g> {
    let dtype = group[0].graph().result_dtype(0);
    let join = |total: Expr<'g>, &x: &Expr<'g>| match reduction {
        ReduceType::Max => total.maximum(x),
        ReduceType::Min => total.minimum(x),
        _ => total + x,
    };
    group[1..].iter().fold(group[0].promoted_for(dtype), join).cast(dtype).stored()
}

fn are_on_mesh(g: &Graph, op: OpRef<'_>, devices: &[usize]) -> Result<(), OpError> {
    match devices.iter().max().filter(|&&device| device >= g.mesh().device_count()) {
        Some(device) => Err(wrong_mesh(g, op, format_args!("there is no device {device}"))),
        None => Ok(()),
    }
}

fn collective_permute<'g>(g: &'g Graph, op: CollectivePermute<'_>) -> Exchanged<'g> {
    let (pairs, sent) = (op.pairs()?, g.shards(op.input()));
    are_on_mesh(g, *op, pairs.as_flattened())?;
    let mut received = vec![g.full(g.result_shape(0), 0, g.result_dtype(0)); sent.len()];
    pairs.into_iter().for_each(|[source, target]| received[target] = sent[source]);
    Ok(Shards(received))
}

fn collective_broadcast<'g>(g: &'g Graph, op: CollectiveBroadcast<'_>) -> Exchanged<'g> {
    let groups = op.groups()?;
    are_on_mesh(g, *op, &groups.concat())?;
    in_groups(&groups, g.shards(op.input()), |group| Ok(vec![group[0].stored()]))
}

fn all_to_all<'g>(g: &'g Graph, op: AllToAll<'_>) -> Exchanged<'g> {
    let (groups, dim) = (op.groups()?, op.split_dim() as usize);
    are_on_mesh(g, *op, &groups.concat())?;
    in_groups(&groups, g.shards(op.input()), |group| {
        let size = group[0].dim(dim) / group.len();
        let received =
            |index| g.concat(&each(group, |x| part(x, dim, size, index)), op.concat_dim() as usize);
        Ok((0..group.len()).map(received).collect())
    })
}

fn distributed_rms_norm<'g>(g: &'g Graph, op: DistributedRmsNorm<'_>) -> Exchanged<'g> {
    let x = with_residual(g, op.input(), op.residual());
    let y = in_groups(&groups_along(g, op.cluster_axis()), x, |group| Ok(over_rms(group, op.epsilon())))?;
    Ok(affine(g, y, op.weight(), None))
}

fn distributed_layer_norm<'g>(g: &'g Graph, op: DistributedLayerNorm<'_>) -> Exchanged<'g> {
    let x = with_residual(g, op.input(), op.residual());
    let y = in_groups(&groups_along(g, op.cluster_axis()), x, |group| {
        let mean = row_mean(group);
        Ok(over_rms(&each(group, |x| x - mean), op.epsilon()))
    })?;
    Ok(affine(g, y, op.weight(), op.bias()))
}

fn with_residual<'g>(g: &'g Graph, input: TensorRef<'_>, residual: Option<TensorRef<'_>>) -> Vec<Expr<'g>> {
    match residual {
        Some(residual) => pairwise(&g.shards(input), &g.shards(residual), |x, y| (x.float() + y).stored()),
        None => each(&g.shards(input), |x| x.stored().float()),
    }
}

/// The mean of each row, of which every device of `group` holds one part.
fn row_mean<'g>(group: &[Expr<'g>]) -> Expr<'g> {
    let means = each(group, |x| x.mean(&[x.rank() - 1]));
    (means[1..].iter().fold(means[0], |total, &mean| total + mean) / group.len()).stored()
}

fn over_rms<'g>(group: &[Expr<'g>], epsilon: f64) -> Vec<Expr<'g>> {
    let factor = (row_mean(&each(group, Expr::square)) + epsilon).rsqrt();
    each(group, |x| x * factor)
}

fn affine<'g>(
    g: &'g Graph,
    y: Shards<'g>,
    weight: Option<TensorRef<'_>>,
    bias: Option<TensorRef<'_>>,
) -> Shards<'g> {
    let row = |parameter: Expr<'g>| parameter.flatten(0..parameter.rank());
    let y =
        weight.iter().fold(y.0, |y, &weight| pairwise(&y, &g.shards(weight), |y, weight| y * row(weight)));
    Shards(bias.iter().fold(y, |y, &bias| pairwise(&y, &g.shards(bias), |y, bias| y + row(bias))))
}
