//! Branches, loops and the end of a region.

use ttir_ir::ops;

use crate::kinds::*;
use crate::syntax::types::{is_pairwise, parse_pairwise, print_pairwise};
use crate::syntax::while_loop;
use ttir_ir::text::OP_SYNTAX;

ops! {
    /// Builders of control flow.
    pub trait ControlOps in "stablehlo";

    /// Ends a region, and gives its results.
    Return = return_ as "return" (values: variadic_any) -> () {} [PURE | TERMINATOR]
        => format("$values attr-dict (`:` type($values)^)?");
    /// The results of the first region if `pred` holds, and else those of the second.
    If = if_ as "if" (pred) -> (results: variadic_any) {} [SINGLE_BLOCK] => regions(2);
    /// The results of region `index`, or of the last one if there is no such region.
    Case = case(index) -> (results: variadic_any) {} [SINGLE_BLOCK]
        => variadic_regions("branches");
    /// Passes the values through the second region for as long as the first gives true for them.
    While = while_ as "while" (inputs: variadic_any) -> (results: variadic_any) {} [SINGLE_BLOCK]
        => regions(2), column(&OP_SYNTAX, while_loop::syntax());
    /// Its inputs, unchanged. A compiler moves no op across it.
    OptimizationBarrier = optimization_barrier(inputs: variadic_any) -> (results: variadic_any) {} [PURE]
        => format("attr-dict ($inputs^ `:` custom<Pairwise>(type($inputs), type($results))):(`(` `)`)?"),
        directive("Pairwise", parse_pairwise, print_pairwise), format_only_if(is_pairwise);
    /// Starts the one op of its region on the inputs, and does not wait for it.
    AsyncStart = async_start(inputs: variadic) -> (result: any<Future>) {} [SINGLE_BLOCK | ISOLATED_FROM_ABOVE]
        => regions(1);
    /// Waits for an op that `async_start` began, and gives its result.
    AsyncDone = async_done(operand: any<Future>) {} [];
}
