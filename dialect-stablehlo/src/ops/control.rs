//! Branches, loops and the end of a region.

use ttir_ir::text::OP_SYNTAX;
use ttir_ir::{ElementType, OpError, OpRef, Type, ensure, ops};

use crate::elements::classes::ANY_OR_PER_AXIS;
use crate::kinds::*;
use crate::operands::{ensure_scalar, operand_types};
use crate::regions::Body;
use crate::rules::Rules;
use crate::syntax::types::{is_pairwise, parse_pairwise, print_pairwise};
use crate::syntax::while_loop;

ops! {
    /// Builders of control flow.
    pub trait ControlOps in "stablehlo" on crate::Stablehlo;

    /// Ends a region, and gives its results.
    Return = return_ as "return" (values: variadic_any) -> () {} [PURE | TERMINATOR]
        => format("$values attr-dict (`:` type($values)^)?");
    /// The results of the first region if `pred` holds, and else those of the second.
    If = if_ as "if" (pred) -> (results: variadic_any) {} [SINGLE_BLOCK]
        => regions(2), gives(chosen_by_predicate), over(ANY_OR_PER_AXIS);
    /// The results of region `index`, or of the last one if there is no such region.
    Case = case(index) -> (results: variadic_any) {} [SINGLE_BLOCK]
        => variadic_regions("branches"), gives(chosen_by_index), over(ANY_OR_PER_AXIS);
    /// Passes the values through the second region for as long as the first gives true for them.
    While = while_ as "while" (inputs: variadic_any) -> (results: variadic_any) {} [SINGLE_BLOCK]
        => regions(2), gives(carried), over(ANY_OR_PER_AXIS), column(&OP_SYNTAX, while_loop::syntax());
    /// Its inputs, unchanged. A compiler moves no op across it.
    OptimizationBarrier = optimization_barrier(inputs: variadic_any) -> (results: variadic_any) {} [PURE]
        => gives(operand_types), over(ANY_OR_PER_AXIS),
        format("attr-dict ($inputs^ `:` custom<Pairwise>(type($inputs), type($results))):(`(` `)`)?"),
        directive("Pairwise", parse_pairwise, print_pairwise), format_only_if(is_pairwise);
    /// Starts the one op of its region on the inputs, and does not wait for it.
    AsyncStart = async_start(inputs: variadic) -> (result: any<Future>) {} [SINGLE_BLOCK | ISOLATED_FROM_ABOVE]
        => regions(1), gives(promised);
    /// Waits for an op that `async_start` began, and gives its result.
    AsyncDone = async_done(operand: any<Future>) {} [] => gives(awaited);
}

fn chosen_by_predicate(op: If<'_>) -> Result<Vec<Type>, OpError> {
    ensure_scalar("'pred'", op.pred(), ElementType::I1)?;
    branch_results(*op)
}

fn chosen_by_index(op: Case<'_>) -> Result<Vec<Type>, OpError> {
    ensure_scalar("'index'", op.index(), ElementType::I32)?;
    branch_results(*op)
}

/// The types that every region gives. There must be one, and none takes arguments.
fn branch_results(op: OpRef<'_>) -> Result<Vec<Type>, OpError> {
    let first = Body::of(op, 0, "a branch")?;
    for index in 0..op.regions().len() {
        let branch = Body::of(op, index, "a branch")?;
        branch.ensure_takes(std::iter::empty())?;
        branch.ensure_gives(first.results.type_ids())?;
    }
    Ok(first.results.type_ids().collect())
}

fn carried(op: While<'_>) -> Result<Vec<Type>, OpError> {
    let (condition, body) = (Body::of(*op, 0, "a condition")?, Body::of(*op, 1, "a body")?);
    condition.ensure_takes(op.inputs().type_ids())?; // C1
    condition.ensure_gives_boolean()?;
    body.ensure_takes(op.inputs().type_ids())?; // C2
    body.ensure_gives(op.inputs().type_ids())?;
    operand_types(*op) // C3
}

fn promised(op: AsyncStart<'_>) -> Result<Future, OpError> {
    let body = Body::of(*op, 0, "a body")?;
    body.ensure_takes(op.inputs().type_ids())?;
    ensure!(op.body().is_some_and(|block| block.ops().count() == 2), "needs a body of one op and its return");
    Ok(Future { types: body.results.type_ids().collect() })
}

fn awaited(op: AsyncDone<'_>) -> Result<Vec<Type>, OpError> {
    Ok(op.operand().type_as::<Future>().map_or(Vec::new(), |future| future.types))
}
