//! Ops in which the devices of a group take part together.

use std::collections::HashSet;

use ttir_ir::kinds::*;
use ttir_ir::{
    DYNAMIC, Dims, ElementType, OpError, OpRef, TensorRef, TensorType, Tensors, Type, bail, ensure, op_error,
    ops,
};

use crate::elements::classes::ANY;
use crate::elements::{elements_agree, ensure_one_element};
use crate::groups::{replica_groups, rows};
use crate::kinds::*;
use crate::operands::{operand_types, result_of};
use crate::regions::Body;
use crate::rules::Rules;
use crate::shapes::{
    axis, ensure_shape, is_multiple, part_size, resize, shaped, shapes_agree, show, without,
};

ops! {
    /// Builders of collectives.
    pub trait CollectiveOps in "stablehlo" on crate::Stablehlo;

    /// The number of the replica that runs it.
    ReplicaId = replica_id() {} [PURE | NON_CACHEABLE] => gives(id_type), format("attr-dict `:` type(results)");
    /// The number of the partition that runs it.
    PartitionId = partition_id() {} [PURE | NON_CACHEABLE] => gives(id_type), format("attr-dict `:` type(results)");
    /// Gives every device the inputs of its whole group, joined along `all_gather_dim`.
    AllGather = all_gather(inputs: variadic) -> (results: variadic) {
        all_gather_dim: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE] => suggests(gathered), over(ANY), verify(gathers);
    /// Gives every device the inputs of its whole group, combined by the region.
    AllReduce = all_reduce(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1), gives(combined), over(ANY);
    /// Combines a group's operands by the region, and gives each device its part along `scatter_dimension`.
    ReduceScatter = reduce_scatter(operand) {
        scatter_dimension: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1), suggests(scattered), over(ANY), verify(scatters);
    /// Cuts each input along `split_dimension`, and sends part `i` to device `i` of the group. Each joins what it gets
    /// along `concat_dimension`.
    AllToAll = all_to_all(inputs: variadic) -> (results: variadic) {
        split_dimension: I64,
        concat_dimension: I64,
        split_count: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
    } [COLLECTIVE] => gives(exchanged), over(ANY);
    /// Gives every device the inputs of the first of its group, and one in no group zeros. With `has_dynamic_root`,
    /// a last input says which device gives each.
    CollectiveBroadcast = collective_broadcast(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        has_dynamic_root: Option<Unit>,
    } [COLLECTIVE] => gives(shared), over(ANY);
    /// Gives the first device of a group its inputs, combined by the region. With `has_dynamic_root`, a last
    /// input says which device gets each.
    CollectiveReduce = collective_reduce(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
        has_dynamic_root: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1), gives(combined), over(ANY);
    /// Sends the operand from the first device of each pair to the second. One that is no target gets zeros.
    CollectivePermute = collective_permute(operand) {
        source_target_pairs: I64Elements, channel_handle: Option<ChannelHandle>,
    } [COLLECTIVE] => gives(permuted), over(ANY);
    /// Gives every replica the sum of its group's operands.
    CrossReplicaSum = cross_replica_sum as "cross-replica-sum" (operand) { replica_groups: I64Elements }
        [PURE | COLLECTIVE] => gives(summed), over(ANY);
}

fn id_type(_: OpRef<'_>) -> Result<TensorType, OpError> {
    Ok(TensorType::new([], ElementType::UI32))
}

/// Checks that no id comes twice or is negative, and gives how many there are.
fn ensure_distinct_ids(name: &str, ids: impl IntoIterator<Item = i64>) -> Result<usize, OpError> {
    let mut seen = HashSet::new();
    for id in ids {
        ensure!(id >= 0, "has the negative id {id} in {name}");
        ensure!(seen.insert(id), "has the id {id} twice in {name}");
    }
    Ok(seen.len())
}

/// The groups of `op`, which together must hold each id from 0 up once.
fn partition(op: OpRef<'_>) -> Result<Vec<Vec<i64>>, OpError> {
    let groups = replica_groups(op)?;
    let count = ensure_distinct_ids("'replica_groups'", groups.iter().flatten().copied())?;
    if let Some(id) = groups.iter().flatten().find(|&&id| id >= count as i64) {
        bail!("has the id {id} in 'replica_groups', which must hold those from 0 to {}", count - 1);
    }
    ensure!(
        count > 0 || op.attr("use_global_device_ids").is_none(),
        "needs groups for 'use_global_device_ids'"
    );
    Ok(groups)
}

/// The one size of the groups of `op`, unless it lists none.
fn group_size(op: OpRef<'_>) -> Result<Option<i64>, OpError> {
    let groups = partition(op)?;
    let size = groups.first().map_or(0, Vec::len);
    ensure!(groups.iter().all(|group| group.len() == size), "needs groups of one size");
    Ok((size > 0).then_some(size as i64))
}

/// Checks that global ids come with a channel whose handle is at least `least`.
fn check_channel(op: OpRef<'_>, least: i64) -> Result<(), OpError> {
    let handle = op.read::<ChannelHandle>("channel_handle").map_or(0, |channel| channel.handle);
    let is_sound = handle >= least || op.attr("use_global_device_ids").is_none();
    ensure!(
        is_sound,
        "needs a channel handle of at least {least} for 'use_global_device_ids', but has {handle}"
    );
    Ok(())
}

fn with_size(tensor: TensorRef<'_>, position: usize, size: i64) -> TensorType {
    let mut shape = Dims::from(tensor.shape());
    shape[position] = size;
    shaped(tensor, shape)
}

fn gathered(op: AllGather<'_>) -> Result<Vec<TensorType>, OpError> {
    let count = group_size(*op)?.ok_or_else(|| op_error!("needs groups, or explicit result types"))?;
    let gather = |input: TensorRef<'_>| {
        let along = axis("all_gather_dim", op.all_gather_dim(), input.ty().rank())?;
        Ok(with_size(input, along, resize(input.shape()[along], |size| size * i128::from(count))?))
    };
    op.inputs().iter().map(gather).collect()
}

/// The size of a result is not tied to that of a group, which may be of replicas that each have partitions.
fn gathers(op: AllGather<'_>) -> Result<(), OpError> {
    group_size(*op)?; // C2 to C4
    check_channel(*op, 0)?; // C5
    let count = op.inputs().len();
    ensure!(count > 0 && count == op.results().len(), "needs at least one input, and one result for each");
    op.inputs().iter().zip(op.results().tensors()).try_for_each(|(input, result)| {
        ensure_one_element([input, result])?;
        ensure_part_of(input, result, "all_gather_dim", op.all_gather_dim()) // C1, C6
    })
}

/// Checks that `whole` is some number of `part`, joined along `dim`.
fn ensure_part_of(part: TensorRef<'_>, whole: TensorRef<'_>, name: &str, dim: i64) -> Result<(), OpError> {
    let (part, whole) = (part.shape(), whole.shape());
    let along = axis(name, dim, part.len())?;
    let fits = part.len() == whole.len()
        && shapes_agree(&without(part, &[along]), &without(whole, &[along]))
        && (part[along] == DYNAMIC
            || part[along] > 0 && whole[along] != 0 && is_multiple(whole[along], part[along]));
    ensure!(fits, "cannot cut {} into parts of {} along dimension {along}", show(whole), show(part));
    Ok(())
}

/// The inputs that hold data. With `has_dynamic_root`, the last operand has a root for each of them.
fn data_inputs(op: OpRef<'_>) -> Result<Tensors<'_>, OpError> {
    let operands = op.operands().tensors();
    let count = operands.len().saturating_sub(usize::from(op.property("has_dynamic_root").is_some()));
    ensure!(count > 0, "needs at least one input");
    if let Some(roots) = operands.get(count) {
        ensure!(roots.element() == ElementType::I32, "needs i32 for its roots, but has {}", roots.ty());
        ensure_shape("its roots", roots, &[count as i64])?;
    }
    Ok(operands.slice(0..count))
}

/// The type of `input` once the region of `op` has combined it with others.
fn accumulated(op: OpRef<'_>, input: TensorRef<'_>) -> Result<TensorType, OpError> {
    Ok(input.ty().with_element(Body::of(op, 0, "a body")?.accumulators(&[input.element()])?[0]))
}

fn combined(op: OpRef<'_>) -> Result<Vec<TensorType>, OpError> {
    partition(op)?; // C1 to C3
    check_channel(op, 1)?; // C4
    data_inputs(op)?.iter().map(|input| accumulated(op, input)).collect() // C5 to C7
}

fn scattered(op: ReduceScatter<'_>) -> Result<TensorType, OpError> {
    let count = group_size(*op)?.ok_or_else(|| op_error!("needs groups, or an explicit result type"))?;
    let along = axis("scatter_dimension", op.scatter_dimension(), op.operand().ty().rank())?;
    let part = with_size(op.operand(), along, part_size(op.operand().shape()[along], count)?);
    Ok(part.with_element(accumulated(*op, op.operand())?.element()))
}

fn scatters(op: ReduceScatter<'_>) -> Result<(), OpError> {
    group_size(*op)?; // C3 to C5
    check_channel(*op, 1)?; // C6
    let (element, result) = (accumulated(*op, op.operand())?.element(), result_of(*op)); // C7
    ensure!(
        elements_agree(op.context(), element, result.element()),
        "needs a result of its body's type, {element}"
    ); // C9
    ensure_part_of(result, op.operand(), "scatter_dimension", op.scatter_dimension()) // C1, C2, C8
}

fn exchanged(op: AllToAll<'_>) -> Result<Vec<TensorType>, OpError> {
    let count = op.split_count();
    ensure!(count > 0, "needs a 'split_count' above 0, but has {count}"); // C4
    let size = group_size(*op)?.unwrap_or(count); // C5 to C7
    ensure!(size == count, "needs groups of {count} devices, but has {size}"); // C8
    let exchange = |input: TensorRef<'_>| {
        let mut shape = Dims::from(input.shape());
        let split = axis("split_dimension", op.split_dimension(), shape.len())?; // C1
        let concat = axis("concat_dimension", op.concat_dimension(), shape.len())?; // C3
        shape[split] = part_size(shape[split], count)?; // C2
        shape[concat] = resize(shape[concat], |size| size * i128::from(count))?; // C9
        Ok(shaped(input, shape))
    };
    data_inputs(*op)?.iter().map(exchange).collect()
}

fn shared(op: CollectiveBroadcast<'_>) -> Result<Vec<Type>, OpError> {
    let listed = op.context().as_dense(op.replica_groups()).map(|matrix| rows("replica_groups", &matrix));
    ensure_distinct_ids("'replica_groups'", listed.unwrap_or_else(|| replica_groups(*op))?.concat())?; // C1, C2
    Ok(data_inputs(*op)?.type_ids().collect()) // C3
}

fn permuted(op: CollectivePermute<'_>) -> Result<Vec<Type>, OpError> {
    let matrix = op.source_target_pairs();
    let (pairs, shape) = (rows("source_target_pairs", &matrix)?, matrix.ty().shape());
    ensure!(shape[1] == 2, "needs pairs for 'source_target_pairs', but has the shape {}", show(shape)); // C1
    ensure_distinct_ids("its sources", pairs.iter().map(|pair| pair[0]))?; // C2, C4
    ensure_distinct_ids("its targets", pairs.iter().map(|pair| pair[1]))?; // C3, C4
    operand_types(*op) // C5
}

fn summed(op: CrossReplicaSum<'_>) -> Result<Vec<Type>, OpError> {
    partition(*op).and_then(|_| operand_types(*op))
}
