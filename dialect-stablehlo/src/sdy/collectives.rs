//! Ops that change how a tensor lies on the mesh, by one kind of communication each.

use ttir_ir::ops;

use super::kinds::*;
use crate::syntax::Forms;

ops! {
    /// Builders of Shardy's collectives.
    pub trait CollectiveOps in "sdy";

    /// Undoes the finest cuts of each dimension, those by `gathering_axes`.
    AllGather = all_gather(tensor) { gathering_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$gathering_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Cuts each dimension further, by `slicing_axes`. Every device keeps only its own part.
    AllSlice = all_slice(tensor) { slicing_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$slicing_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Moves the finest cuts of some dimensions to others.
    AllToAll = all_to_all(tensor) { params: AxisMoves, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$params $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Sends whole parts between devices, so that other axes of the same sizes cut each dimension.
    CollectivePermute = collective_permute(tensor) { out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Adds up the terms that the devices along `reduction_axes` hold, and gives each of them the sum.
    AllReduce = all_reduce(tensor) { reduction_axes: AxisList, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$reduction_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// `sdy.all_reduce` and then `sdy.all_slice`, along the same axes.
    ReduceScatter = reduce_scatter(tensor) { reduce_scatter_axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$reduce_scatter_axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Undoes the cuts by `axes`. Each device fills up its part with zeros, and so holds one term of a sum.
    ShardedToUnreduced = sharded_to_unreduced(tensor) { axes: AxesPerDim, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Makes the copies along `axes` terms of a sum: the first stays, and the others become zeros.
    ReplicatedToUnreduced = replicated_to_unreduced(tensor) { axes: AxisList, out_sharding: Sharding } [COLLECTIVE]
        => one_type_format("$axes $tensor `out_sharding` `` `=` `` $out_sharding
                         attr-dict `:` custom<OneType>(type(operands), type(results))");
}
