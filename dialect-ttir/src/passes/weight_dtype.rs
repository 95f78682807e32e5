//! `ttir-propagate-weight-dtype`.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::pass::Pass;
use ttir_ir::{Attr, Diagnostic, Module, OpId, OpRef, Severity, Traits, ValueId};

use super::support::only_moves;
use crate::ops::*;

const WEIGHT_DTYPE: &str = "ttcore.weight_dtype";

pub(super) fn pass() -> Pass {
    let summary =
        "Copies ttcore.weight_dtype from each argument to the matrix products that take it as their weight.";
    Pass::with_warnings("ttir-propagate-weight-dtype", summary, |module, _| {
        let mut warnings = Vec::new();
        for (op, asked) in marked_products(module) {
            module.set_attr(op, WEIGHT_DTYPE, asked.dtype);
            warnings.extend(asked.is_mixed.then(|| mixture(module.op(op), asked.dtype)));
        }
        Ok(warnings)
    })
}

/// What the arguments that a value is made of ask for.
#[derive(Clone, Copy)]
struct Asked {
    /// The widest of their dtypes.
    dtype: Attr,
    /// Whether some ask for another.
    is_mixed: bool,
}

/// The products whose weight comes from arguments with a dtype.
fn marked_products(module: &Module) -> Vec<(OpId, Asked)> {
    let (mut asked, mut products) = (HashMap::<ValueId, Asked>::new(), Vec::new());
    for op in module.root().walk() {
        if let Some((function, body)) = op.cast::<Func<'_>>().zip(op.body()) {
            asked.extend(body.arguments().ids().enumerate().filter_map(|(index, x)| {
                let dtype = module.context().dict_get(function.argument_attrs(index), WEIGHT_DTYPE)?;
                Some((x, Asked { dtype, is_mixed: false }))
            }));
        } else if op.is::<Matmul<'_>>() || op.is::<Linear<'_>>() || op.is::<SparseMatmul<'_>>() {
            products.extend(asked.get(&op.operand(1).id()).map(|&asked| (op.id(), asked)));
        } else if prepares_weights(op) {
            // A part that asks for nothing must keep its precision, and so the whole does.
            let parts: Option<Vec<_>> = op.operands().ids().map(|operand| asked.get(&operand)).collect();
            let parts = parts.unwrap_or_default();
            let widest = parts.iter().map(|part| part.dtype).max_by_key(|&dtype| bits(module, dtype));
            let joined = widest.map(|dtype| Asked {
                dtype,
                is_mixed: parts.iter().any(|part| part.is_mixed || part.dtype != dtype),
            });
            asked.extend(joined.map(|joined| (op.result(0).id(), joined)));
        }
    }
    products
}

/// The name of every dtype ends in its number of bits, as `bfp_bf8` does.
fn bits(module: &Module, dtype: Attr) -> Option<u32> {
    module.context().as_string(dtype)?.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn mixture(product: OpRef<'_>, dtype: Attr) -> Diagnostic {
    let dtype = product.context().display(dtype);
    let message =
        format!("fusing matmuls with differing weight dtype overrides: all of this weight gets {dtype}");
    Diagnostic::new(Severity::Warning, message).at(product.position())
}

/// Whether `op` only arranges, converts or distributes its operands.
fn prepares_weights(op: OpRef<'_>) -> bool {
    let distributes = op.has(Traits::COLLECTIVE) && op.operands().len() == 1
        || op.is::<MeshShard<'_>>()
        || op.is::<MeshPartition<'_>>();
    let arranges = only_moves(op) || op.has(Traits::TENSOR_MANIPULATION) || op.is::<Concat<'_>>();
    op.results().len() == 1 && (distributes || arranges || op.is::<Typecast<'_>>())
}
