//! `ttir-propagate-weight-dtype`.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::pass::Pass;
use ttir_ir::{Attr, Module, OpId, OpRef, Traits, ValueId};

use super::support::only_moves;
use crate::ops::*;

const WEIGHT_DTYPE: &str = "ttcore.weight_dtype";

pub(super) fn pass() -> Pass {
    let summary =
        "Copies ttcore.weight_dtype from each argument to the matrix products that take it as their weight.";
    Pass::new("ttir-propagate-weight-dtype", summary, |module, _| {
        marked_products(module).into_iter().for_each(|(op, dtype)| module.set_attr(op, WEIGHT_DTYPE, dtype));
        Ok(())
    })
}

/// The products whose weight comes only from arguments with one dtype, and that dtype.
fn marked_products(module: &Module) -> Vec<(OpId, Attr)> {
    let (mut dtypes, mut products) = (HashMap::<ValueId, Attr>::new(), Vec::new());
    for op in module.root().walk() {
        if let Some((function, body)) = op.cast::<Func<'_>>().zip(op.body()) {
            let dtype_of = |index| module.context().dict_get(function.argument_attrs(index), WEIGHT_DTYPE);
            dtypes.extend(
                body.arguments().ids().enumerate().filter_map(|(index, x)| Some((x, dtype_of(index)?))),
            );
        } else if op.is::<Matmul<'_>>() || op.is::<Linear<'_>>() || op.is::<SparseMatmul<'_>>() {
            products.extend(dtypes.get(&op.operand(1).id()).map(|&dtype| (op.id(), dtype)));
        } else if prepares_weights(op) {
            let mut all = op.operands().ids().map(|operand| dtypes.get(&operand).copied());
            let common = all.next().flatten().filter(|&first| all.all(|dtype| dtype == Some(first)));
            dtypes.extend(common.map(|dtype| (op.result(0).id(), dtype)));
        }
    }
    products
}

/// Whether `op` only arranges, converts or distributes its operands.
fn prepares_weights(op: OpRef<'_>) -> bool {
    let distributes = op.is::<MeshShard<'_>>() || op.is::<MeshPartition<'_>>() || op.is::<AllGather<'_>>();
    let arranges = only_moves(op) || op.has(Traits::TENSOR_MANIPULATION) || op.is::<Concat<'_>>();
    op.results().len() == 1 && (distributes || arranges || op.is::<Typecast<'_>>())
}
