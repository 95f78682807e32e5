//! The `ttcore.composite` that stands for a rotary embedding, and the function that says what it means.

use ttir_ir::dialects::Func;
use ttir_ir::rewrite::{Rewriter, require};
use ttir_ir::{Dims, InsertPoint, OpError, OpRef, Traits, ValueId, View, op_error};

use super::reuse::ensure_unwritten;
use crate::passes::support::{broadcast_to, permute_by, raise_rank, reshape_to, slice_along, type_of};
use crate::prelude::*;

const COMPOSITE: &str = "rotary_embedding";
/// How the names of the functions start.
const FUNCTION: &str = "rotary_embedding_decomp";
const RANK: usize = 4;
const LAST: usize = RANK - 1;

/// Declines where no composite can take the place of `op`.
pub(super) fn may_be_added_at(op: OpRef<'_>) -> Option<()> {
    let function =
        op.enclosing::<Func<'_>>().filter(|function| !function.sym_name().starts_with(FUNCTION))?;
    let table = function.parent().filter(|table| table.has(Traits::SYMBOL_TABLE))?;
    let is_in_reach = table.self_and_ancestors().any(|it| it == op.module().root());
    require(is_in_reach, "a pass that runs on one function cannot add another")
}

/// `x * cos + concat(-high, low) * sin` as a composite on `[batch, heads, positions, width]`.
pub(super) fn rotate(b: &mut Rewriter<'_>, operands: [ValueId; 3]) -> Result<ValueId, OpError> {
    ensure_unwritten(b, &operands)?;
    let own = type_of(b, operands[0])?;
    let mut inputs = Vec::new();
    for operand in operands {
        let raised = raise_rank(b, operand, RANK)?;
        let mut shape = Dims::from(type_of(b, raised)?.shape());
        shape[LAST] = own.dim(-1);
        inputs.push(broadcast_to(b, raised, &shape)?);
    }
    // The tables vary with the position and not with the head, which tells the two apart.
    let cos = type_of(b, inputs[1])?;
    let order = if cos.dim(1) > 1 && cos.dim(2) == 1 { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
    let inputs = inputs.into_iter().map(|x| permute_by(b, x, &order)).collect::<Result<Vec<_>, _>>()?;

    let (function, ty) = (define(b, &inputs)?, b.module().value(inputs[0]).type_id());
    let composite = b.with(Options::new().output(ty)).composite(&inputs, COMPOSITE, &function)?;
    let y = permute_by(b, composite[0], &order)?;
    reshape_to(b, y, own.shape())
}

/// Adds the function for `inputs` to the root's module, and gives its name.
fn define(b: &mut Rewriter<'_>, inputs: &[ValueId]) -> Result<String, OpError> {
    let root = b.module().op(b.root());
    let caller = root.enclosing::<Func<'_>>().ok_or_else(|| op_error!("is in no function"))?;
    let (name, after_caller) = (free_name(*caller), InsertPoint::After(caller.id()));
    let types: Vec<_> = inputs.iter().map(|&x| b.module().value(x).type_id()).collect();
    let (region, block) = b.create_region(&types);
    let [x, cos, sin] = [0, 1, 2].map(|index| b.module().block(block).argument(index).id());
    let half = type_of(b, x)?.dim(LAST) / 2;

    b.set_point(after_caller);
    let signature = b.context_mut().function_type(&types, &types[..1]);
    let options = Options::new().attr("sym_name", name.as_str()).attr("function_type", signature);
    b.build_named(Func::NAME, &[], options.attr("sym_visibility", "private").region(region))?;

    b.set_point(InsertPoint::End(block));
    let (low, high) = (slice_along(b, x, LAST, [0, half, 1])?, slice_along(b, x, LAST, [half, 2 * half, 1])?);
    let negated = b.neg(high)?;
    let turned = b.concat(&[negated, low], LAST as i64)?;
    let (straight, crossed) = (b.multiply(x, cos)?, b.multiply(turned, sin)?);
    let y = b.add(straight, crossed)?;
    b.return_(&[y])?;
    b.set_point(InsertPoint::Before(b.root()));
    Ok(name)
}

/// A name that no symbol beside `function` has. A search by halves keeps the pass linear in a model of many layers.
fn free_name(function: OpRef<'_>) -> String {
    let name = |number: usize| format!("{FUNCTION}_{number}");
    let is_taken = |number| function.lookup_symbol(&name(number)).is_some();
    let (mut taken, mut free) = (0, 1);
    while is_taken(free) {
        (taken, free) = (free, 2 * free);
    }
    while free - taken > 1 {
        let middle = taken.midpoint(free);
        if is_taken(middle) { taken = middle } else { free = middle }
    }
    name(free)
}
