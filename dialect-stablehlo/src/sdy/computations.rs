//! Regions that have shardings of their own.

use ttir_ir::{kinds::*, ops};

use super::kinds::*;

ops! {
    /// Builders of Shardy's regions.
    pub trait ComputationOps in "sdy";

    /// Runs its region on every device. The region takes that device's parts along `manual_axes`, and the results are
    /// joined from the parts that it gives.
    ManualComputation = manual_computation(tensors: variadic_any) -> (results: variadic_any) {
        in_shardings: ShardingPerValue, out_shardings: ShardingPerValue, manual_axes: ManualAxes,
    } [SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), format("`(` $tensors `)` `in_shardings` `` `=` `` bare($in_shardings)
                `out_shardings` `` `=` `` bare($out_shardings) `manual_axes` `` `=` `` $manual_axes
                with-arguments($body) attr-dict `:` functional-type(operands, results)");
    /// The results of its region, which takes the inputs. It stands for a call whose function is written in place.
    NamedComputation = named_computation(inputs: variadic_any) -> (results: variadic_any) {
        computation_name as "name": Str, in_shardings: Option<ShardingPerValue>, out_shardings: Option<ShardingPerValue>,
    } [SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), format("`<` $name `>` `` `(` $inputs `)` (`in_shardings` `` `=` `` bare($in_shardings)^)?
                (`out_shardings` `` `=` `` bare($out_shardings)^)?
                with-arguments($body) attr-dict `:` functional-type(operands, results)");
    /// Ends a region, and gives its results.
    Return = return_ as "return" (values: variadic_any) -> () {} [PURE | TERMINATOR]
        => format("attr-dict ($values^ `:` type($values))?");
}
