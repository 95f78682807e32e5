//! Ops in which the devices of a group take part together.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;

ops! {
    /// Builders of collectives.
    pub trait CollectiveOps in "stablehlo";

    /// The number of the replica that runs it.
    ReplicaId = replica_id() {} [PURE | NON_CACHEABLE] => format("attr-dict `:` type(results)");
    /// The number of the partition that runs it.
    PartitionId = partition_id() {} [PURE | NON_CACHEABLE] => format("attr-dict `:` type(results)");
    /// Gives every device the inputs of its whole group, joined along `all_gather_dim`.
    AllGather = all_gather(inputs: variadic) -> (results: variadic) {
        all_gather_dim: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE];
    /// Gives every device the inputs of its whole group, combined by the region.
    AllReduce = all_reduce(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1);
    /// Combines a group's operands by the region, and gives each device its part along `scatter_dimension`.
    ReduceScatter = reduce_scatter(operand) {
        scatter_dimension: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1);
    /// Cuts each input along `split_dimension`, and sends part `i` to device `i` of the group. Each joins what it gets
    /// along `concat_dimension`.
    AllToAll = all_to_all(inputs: variadic) -> (results: variadic) {
        split_dimension: I64,
        concat_dimension: I64,
        split_count: I64,
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
    } [COLLECTIVE];
    /// Gives every device the inputs of the first of its group, and one in no group zeros. With `has_dynamic_root`,
    /// a last input says which device gives each.
    CollectiveBroadcast = collective_broadcast(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        has_dynamic_root: Option<Unit>,
    } [COLLECTIVE];
    /// Gives the first device of a group its inputs, combined by the region. With `has_dynamic_root`, a last
    /// input says which device gets each.
    CollectiveReduce = collective_reduce(inputs: variadic) -> (results: variadic) {
        replica_groups: ReplicaGroups,
        channel_handle: Option<ChannelHandle>,
        use_global_device_ids: Option<Unit>,
        has_dynamic_root: Option<Unit>,
    } [COLLECTIVE | SINGLE_BLOCK] => regions(1);
    /// Sends the operand from the first device of each pair to the second. One that is no target gets zeros.
    CollectivePermute = collective_permute(operand) {
        source_target_pairs: I64Elements, channel_handle: Option<ChannelHandle>,
    } [COLLECTIVE];
    /// Gives every replica the sum of its group's operands.
    CrossReplicaSum = cross_replica_sum as "cross-replica-sum" (operand) { replica_groups: I64Elements }
        [PURE | COLLECTIVE];
}
