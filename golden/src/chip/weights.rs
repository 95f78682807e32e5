//! The format that `ttcore.weight_dtype` asks of a product's right operand.

use std::collections::HashSet;

use ttir_ir::dialects::Func;
use ttir_ir::{Attr, OpRef, ValueRef};

use super::kernels::{PRODUCTS, kernel_name};
use super::{Guess, is_lowered, numbers};
use crate::kernel::Spill;
use crate::{Expr, SEMANTICS};

pub(crate) const WEIGHT_DTYPE: &str = "ttcore.weight_dtype";
pub(crate) const FRONTEND_ATTRIBUTES: &str = "mhlo.frontend_attributes";
/// The most values that are followed back from a product.
const MOST_STEPS: usize = 1024;

/// The conversion that the compiler puts before the right operand of a product.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Weights {
    pub(super) format: Spill,
    /// Whether the runs that share an exponent lie along the summed axis.
    is_turned: bool,
    is_on_host: bool,
}

impl Weights {
    pub(crate) fn new(product: OpRef<'_>, format: Spill, guess: Guess) -> Self {
        let is_transposed =
            product.attr("transpose_b").and_then(|it| product.context().as_bool(it)) == Some(true);
        Self {
            format,
            is_turned: is_transposed != guess.turns_weights && format != Spill::BF16,
            is_on_host: format != Spill::Bfp8 || guess.packs_weights_on_host,
        }
    }

    /// The matrices `b`, which lie as the product reads them.
    pub(crate) fn converted<'g>(self, b: Expr<'g>) -> Expr<'g> {
        let turn = |x: Expr<'g>| if self.is_turned { x.matrix_transpose() } else { x };
        let convert = if self.is_on_host { numbers::converted_on_host } else { numbers::converted };
        turn(convert(turn(b), self.format))
    }
}

/// Whether the compiler can still convert the right operand of `op`.
pub(crate) fn takes_weights(op: OpRef<'_>) -> bool {
    !is_lowered(op) && (PRODUCTS.contains(&kernel_name(op)) || op.name().ends_with(".sparse_matmul"))
}

/// What `product` says itself, or else the widest of what the values say from which its right operand was only moved.
pub(crate) fn asked_format(product: OpRef<'_>) -> Option<Spill> {
    const WIDEST_FIRST: [(&str, Spill); 3] =
        [("bf16", Spill::BF16), ("bfp_bf8", Spill::Bfp8), ("bfp_bf4", Spill::Bfp4)];
    let marks = match product.attr(WEIGHT_DTYPE) {
        Some(own) => vec![own],
        None => origins(product.operands().get(1)?, is_marked)?.into_iter().filter_map(mark).collect(),
    };
    let rank =
        |mark| WIDEST_FIRST.iter().position(|&(name, _)| product.context().as_string(mark) == Some(name));
    Some(WIDEST_FIRST[marks.into_iter().map(rank).min()??].1)
}

/// The nearest values that meet `is_origin`, if all elements of `weight` were only moved from such.
pub(crate) fn origins<'m>(
    weight: ValueRef<'m>,
    mut is_origin: impl FnMut(ValueRef<'m>) -> bool,
) -> Option<Vec<ValueRef<'m>>> {
    let (mut pending, mut seen, mut found) = (vec![weight], HashSet::new(), Vec::new());
    while let Some(value) = pending.pop() {
        match seen.insert(value.id()) {
            false => {}
            true if seen.len() > MOST_STEPS => return None,
            true if is_origin(value) => found.push(value),
            true => pending.extend(sources(value).filter(|sources| !sources.is_empty())?),
        }
    }
    Some(found)
}

pub(crate) fn is_marked(value: ValueRef<'_>) -> bool {
    mark(value).is_some()
}

/// A frontend marks a weight with a custom call, and the compiler then marks the argument.
fn mark(value: ValueRef<'_>) -> Option<Attr> {
    let context = value.context();
    match value.defining_op() {
        Some(op) => (op.attr(WEIGHT_DTYPE))
            .or_else(|| context.dict_get(op.attr(FRONTEND_ATTRIBUTES)?, WEIGHT_DTYPE))
            .filter(|_| op.operands().len() == 1),
        None => {
            let function: Func<'_> = value.block()?.parent_op()?.cast()?;
            context.dict_get(function.argument_attrs(value.argument_index()?), WEIGHT_DTYPE)
        }
    }
}

/// The values whose elements `value` holds, if it was not computed. The compiler inlines calls, so they are followed too.
fn sources(value: ValueRef<'_>) -> Option<Vec<ValueRef<'_>>> {
    let Some(op) = value.defining_op() else {
        let (holder, index) = (value.block()?.parent_op()?, value.argument_index()?);
        if holder.cast::<Func<'_>>().is_none_or(|function| function.is_public()) {
            return Some(vec![holder.operands().get(index)?]);
        }
        let calls =
            holder.module().root().walk().filter(|op| op.callee().is_some_and(|it| it.id() == holder.id()));
        return calls.map(|call| call.operands().get(index)).collect();
    };
    if let Some(callee) = op.callee() {
        return Some(vec![callee.return_op()?.operands().get(value.result_index()?)?]);
    }
    let semantics = op.module().registry().get_attr(op.def()?, &SEMANTICS).ok()??;
    semantics.of(op).moves_data().then(|| op.operands().iter().collect())
}
