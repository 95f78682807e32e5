//! Collectives, and the ops that lay a tensor over the mesh.

use ttir_dialect::kinds::{ReduceType, ShardDirection};
use ttir_dialect::ops::{
    AllGather, AllReduce, AllReduceAsync, AllToAll, CollectiveBroadcast, CollectivePermute,
    DistributedLayerNorm, DistributedRmsNorm, MeshPartition, MeshShard, ReduceScatter,
};
use ttir_ir::{OpError, TensorRef};

use crate::formulas::collective::{self, DistributedNorm};
use crate::formulas::joining::combined;
use crate::formulas::tiling::{Axis, Tiling};
use crate::kernel::Combiner;
use crate::semantics::mesh::on_mesh;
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

type Sent<'g> = Result<Shards<'g>, OpError>;

pub(super) fn groups_along(g: &Graph, cluster_axis: i64) -> Vec<Vec<usize>> {
    g.mesh().groups(Some(cluster_axis as usize))
}

fn total<'g>(reduction: ReduceType) -> impl Fn(&[Expr<'g>]) -> Expr<'g> {
    let combiner = match reduction {
        ReduceType::Max => Combiner::Max,
        ReduceType::Min => Combiner::Min,
        _ => Combiner::Sum,
    };
    move |group| collective::total(group, group[0].graph().result_dtype(0), |a, b| combined(combiner, a, b))
}

fn mesh_shard<'g>(g: &'g Graph, op: MeshShard<'_>) -> Sent<'g> {
    let (shards, cut_dims) = (g.shards(op.input().into()), op.cut_dims(g.mesh())?);
    let mut dims = vec![Vec::new(); shards[0].rank()];
    for (dim, axis) in cut_dims.into_iter().zip(Axis::all(&g.mesh().shape())) {
        dim.into_iter().for_each(|dim| dims[dim].push(axis));
    }
    let tiling = Tiling::new(&g.mesh().groups(None)[0], &dims, &[]).map_err(OpError::new)?;
    match op.shard_direction() {
        ShardDirection::FullToShard => on_mesh(g, *op, tiling.cut(&vec![shards[0]; shards.len()])),
        ShardDirection::ShardToFull => on_mesh(g, *op, tiling.join(&shards)),
    }
}

fn mesh_partition<'g>(g: &'g Graph, op: MeshPartition<'_>) -> Sent<'g> {
    let groups = g.mesh().groups(op.cluster_axis().map(|axis| axis as usize));
    on_mesh(g, *op, collective::partition(&groups, g.shards(op.input()), op.dim()))
}

fn all_gather<'g>(g: &'g Graph, op: AllGather<'_>) -> Sent<'g> {
    let groups = groups_along(g, op.cluster_axis());
    on_mesh(g, *op, collective::all_gather(&groups, g.shards(op.input()), op.all_gather_dim()))
}

fn all_reduce<'g>(g: &'g Graph, op: AllReduce<'_>) -> Sent<'g> {
    let groups = groups_along(g, op.cluster_axis());
    on_mesh(g, *op, collective::all_reduce(&groups, g.shards(op.input()), &total(op.reduce_type())))
}

fn all_reduce_async<'g>(g: &'g Graph, op: AllReduceAsync<'_>) -> Sent<'g> {
    let groups = groups_along(g, op.cluster_axis());
    on_mesh(g, *op, collective::all_reduce(&groups, g.shards(op.input()), &total(op.reduce_type())))
}

fn reduce_scatter<'g>(g: &'g Graph, op: ReduceScatter<'_>) -> Sent<'g> {
    let (groups, total) = (groups_along(g, op.cluster_axis()), total(op.reduce_type()));
    on_mesh(g, *op, collective::reduce_scatter(&groups, g.shards(op.input()), &total, op.scatter_dim()))
}

fn collective_permute<'g>(g: &'g Graph, op: CollectivePermute<'_>) -> Sent<'g> {
    on_mesh(g, *op, collective::permute(&op.pairs()?, &g.shards(op.input())))
}

fn collective_broadcast<'g>(g: &'g Graph, op: CollectiveBroadcast<'_>) -> Sent<'g> {
    on_mesh(g, *op, collective::broadcast(&op.groups()?, g.shards(op.input())))
}

fn all_to_all<'g>(g: &'g Graph, op: AllToAll<'_>) -> Sent<'g> {
    let (split, joined) = (op.split_dim() as usize, op.concat_dim() as usize);
    on_mesh(g, *op, collective::all_to_all(&op.groups()?, g.shards(op.input()), split, joined))
}

fn distributed_rms_norm<'g>(g: &'g Graph, op: DistributedRmsNorm<'_>) -> Sent<'g> {
    let norm = norm(g, op.input(), [op.residual(), op.weight(), None]);
    on_mesh(g, *op, norm.rms(&groups_along(g, op.cluster_axis()), op.epsilon()))
}

fn distributed_layer_norm<'g>(g: &'g Graph, op: DistributedLayerNorm<'_>) -> Sent<'g> {
    let norm = norm(g, op.input(), [op.residual(), op.weight(), op.bias()]);
    on_mesh(g, *op, norm.layer(&groups_along(g, op.cluster_axis()), op.epsilon()))
}

fn norm<'g>(g: &'g Graph, input: TensorRef<'_>, others: [Option<TensorRef<'_>>; 3]) -> DistributedNorm<'g> {
    let [residual, weight, bias] = others.map(|other| other.map(|operand| g.shards(operand)));
    DistributedNorm { input: g.shards(input), residual, weight, bias }
}
