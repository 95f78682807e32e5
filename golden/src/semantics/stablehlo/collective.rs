//! Collectives. Device `r * partitions + p` runs partition `p` of replica `r`.

use ttir_ir::{Attr, DenseElements, OpError, OpRef, ensure, op_error};
use ttir_stablehlo::kinds::{AxisRef, ChannelHandle, MeshAxesGroups};
use ttir_stablehlo::ops::*;

use super::grid::{Grid, replica_count};
use super::reduction::by_combiner;
use super::region::Region;
use crate::formulas::collective::{self, Exchanged, total};
use crate::formulas::joining::Reducer;
use crate::semantics::mesh::on_mesh;
use crate::{DType, Expr, Graph, MAX_DEVICES, SemanticsTable, Shards, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(replica_id).exact();
    table.define(partition_id).exact();
    table.define(all_gather).moves_data();
    table.define(all_to_all).moves_data();
    table.define(collective_permute).moves_data();
    table.define(collective_broadcast).moves_data();
    by_combiner(table, |table| table.define(all_reduce));
    by_combiner(table, |table| table.define(reduce_scatter));
    table.define(cross_replica_sum).adds(Terms::Sum);
    table.undefined::<CollectiveReduce>("what the devices other than its root get is not known here");
}

fn partition_count(g: &Graph, op: OpRef<'_>) -> usize {
    g.mesh().device_count() / replica_count(op, g.mesh().device_count())
}

fn replica_id<'g>(g: &'g Graph, op: ReplicaId<'_>) -> Expr<'g> {
    g.full(&[], (g.device() / partition_count(g, *op)) as u64, DType::U32)
}

fn partition_id<'g>(g: &'g Graph, op: PartitionId<'_>) -> Expr<'g> {
    g.full(&[], (g.device() % partition_count(g, *op)) as u64, DType::U32)
}

/// What the numbers in an op's groups count.
#[derive(Clone, Copy)]
enum Ids {
    /// Each partition has the groups for itself.
    Replicas,
    /// Each replica has the groups for itself.
    Partitions,
    /// A group has all partitions of its replicas.
    WholeReplicas,
    Devices,
}

impl Ids {
    /// Replicas, unless the op has a channel.
    fn of(op: OpRef<'_>, with_channel: Self) -> Self {
        match op.read::<ChannelHandle>("channel_handle") {
            _ if op.attr("use_global_device_ids").is_some() => Self::Devices,
            Some(channel) if channel.handle > 0 => with_channel,
            _ => Self::Replicas,
        }
    }

    /// The groups of devices that `listed` stands for. Without any, all are one group.
    fn devices(
        self,
        g: &Graph,
        op: OpRef<'_>,
        mut listed: Vec<Vec<usize>>,
    ) -> Result<Vec<Vec<usize>>, OpError> {
        let (devices, partitions) = (g.mesh().device_count(), partition_count(g, op));
        let (replicas, is_beyond_first) = (devices / partitions, listed.iter().flatten().any(|&id| id > 0));
        // The compiler numbers devices so, without saying that there are replicas.
        if matches!(self, Self::Devices) || replicas == 1 && is_beyond_first {
            return Ok(if listed.is_empty() { g.mesh().groups(None) } else { listed });
        }
        let (count, step, copies, copy_step) = match self {
            Self::Partitions => (partitions, 1, replicas, partitions),
            _ => (replicas, partitions, partitions, 1),
        };
        ensure!(listed.iter().flatten().all(|&id| id < count), "its groups name more than {count} members");
        if listed.is_empty() {
            listed.push((0..count).collect());
        }
        let copied = |group: &Vec<usize>| -> Vec<Vec<usize>> {
            let all: Vec<Vec<_>> = (0..copies)
                .map(|copy| group.iter().map(|id| id * step + copy * copy_step).collect())
                .collect();
            if matches!(self, Self::WholeReplicas) { vec![all.concat()] } else { all }
        };
        Ok(listed.iter().flat_map(copied).collect())
    }
}

/// The rows of a matrix, without the -1 that fills up a short one.
fn rows(matrix: &DenseElements) -> Result<Vec<Vec<usize>>, OpError> {
    ensure!(matrix.len() <= MAX_DEVICES * MAX_DEVICES, "it lists more devices than can be simulated");
    let (ids, width) =
        (matrix.i64s().collect::<Vec<_>>(), matrix.ty().shape().last().map_or(1, |&it| it.max(1)));
    let row = |row: &[i64]| row.iter().filter_map(|&id| usize::try_from(id).ok()).collect::<Vec<_>>();
    Ok(ids.chunks(width as usize).map(row).filter(|row| !row.is_empty()).collect())
}

fn groups(g: &Graph, op: OpRef<'_>, with_channel: Ids) -> Result<Vec<Vec<usize>>, OpError> {
    let (context, unreadable) = (op.context(), || op_error!("its 'replica_groups' cannot be read"));
    let groups = op.attr("replica_groups").ok_or_else(unreadable)?;
    let Some(MeshAxesGroups { mesh, axes }) = context.read(groups) else {
        return Ids::of(op, with_channel).devices(
            g,
            op,
            rows(&context.as_dense(groups).ok_or_else(unreadable)?)?,
        );
    };
    let grid = Grid::of_attribute(op, mesh, g.mesh().device_count())?;
    let axis = |&axis: &Attr| {
        let AxisRef { name, sub_axis_info } = context.read(axis).ok_or_else(unreadable)?;
        grid.axis(&name, sub_axis_info.map(|part| [part.pre_size, part.size]))
    };
    Ok(grid.groups(
        &context.as_array(axes).ok_or_else(unreadable)?.iter().map(axis).collect::<Result<Vec<_>, _>>()?,
    ))
}

type Sent<'g> = Result<Vec<Shards<'g>>, OpError>;

/// What `exchange` makes of each operand, from its position and its tensors.
fn each_operand<'g>(
    g: &'g Graph,
    op: OpRef<'_>,
    exchange: impl Fn(usize, Vec<Expr<'g>>) -> Exchanged<'g>,
) -> Sent<'g> {
    let exchanged = |(index, operand)| {
        let shards = on_mesh(g, op, exchange(index, g.shards(operand)))?;
        let is_even = shards.0.iter().all(|shard| shard.shape() == shards.0[0].shape());
        ensure!(
            is_even,
            "its groups differ in size, or leave out one of {} devices",
            g.mesh().device_count()
        );
        Ok(shards)
    };
    op.operands().tensors().iter().enumerate().map(exchanged).collect()
}

fn all_gather<'g>(g: &'g Graph, op: AllGather<'_>) -> Sent<'g> {
    let groups = groups(g, *op, Ids::WholeReplicas)?;
    each_operand(g, *op, |_, shards| collective::all_gather(&groups, shards, op.all_gather_dim()))
}

/// The [`total`] of a group for result `index`, by `region`.
fn by_region<'g>(region: &Region<'_>, index: usize, group: &[Expr<'g>]) -> Expr<'g> {
    let g = group[0].graph();
    let join = region.join(g);
    let reducer = region.combiners().map_or(Reducer::Any(&join), Reducer::Each);
    total(group, g.result_dtype(index), |a, b| reducer.join(&[a], &[b])[0])
}

fn all_reduce<'g>(g: &'g Graph, op: AllReduce<'_>) -> Sent<'g> {
    let (groups, region) = (groups(g, *op, Ids::WholeReplicas)?, Region::trace(*op, 0)?);
    each_operand(g, *op, |index, shards| {
        collective::all_reduce(&groups, shards, &|group| by_region(&region, index, group))
    })
}

fn reduce_scatter<'g>(g: &'g Graph, op: ReduceScatter<'_>) -> Sent<'g> {
    let (groups, region) = (groups(g, *op, Ids::WholeReplicas)?, Region::trace(*op, 0)?);
    each_operand(g, *op, |index, shards| {
        collective::reduce_scatter(
            &groups,
            shards,
            &|group| by_region(&region, index, group),
            op.scatter_dimension(),
        )
    })
}

fn cross_replica_sum<'g>(g: &'g Graph, op: CrossReplicaSum<'_>) -> Sent<'g> {
    let groups = groups(g, *op, Ids::Replicas)?;
    let sum = |group: &[Expr<'g>]| total(group, g.result_dtype(0), |a, b| a + b);
    each_operand(g, *op, |_, shards| collective::all_reduce(&groups, shards, &sum))
}

fn all_to_all<'g>(g: &'g Graph, op: AllToAll<'_>) -> Sent<'g> {
    let groups = groups(g, *op, Ids::Partitions)?;
    let (split, joined) = (op.split_dimension() as usize, op.concat_dimension() as usize);
    each_operand(g, *op, |_, shards| collective::all_to_all(&groups, shards, split, joined))
}

fn collective_permute<'g>(g: &'g Graph, op: CollectivePermute<'_>) -> Sent<'g> {
    let mut pairs = rows(&op.source_target_pairs())?;
    if !pairs.is_empty() {
        pairs = Ids::of(*op, Ids::Partitions).devices(g, *op, pairs)?;
    }
    let pairs: Vec<_> = pairs.into_iter().filter_map(|pair| pair.try_into().ok()).collect();
    each_operand(g, *op, |_, shards| collective::permute(&pairs, &shards))
}

/// As a permute, so that a device in no group gets zeros.
fn collective_broadcast<'g>(g: &'g Graph, op: CollectiveBroadcast<'_>) -> Sent<'g> {
    ensure!(op.attr("has_dynamic_root").is_none(), "a root that is a value is not simulated");
    let groups = groups(g, *op, Ids::Partitions)?;
    let pairs: Vec<_> =
        groups.iter().flat_map(|group| group.iter().map(|&device| [group[0], device])).collect();
    each_operand(g, *op, |_, shards| collective::permute(&pairs, &shards))
}
