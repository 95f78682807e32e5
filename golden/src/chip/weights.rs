//! The format that `ttcore.weight_dtype` asks of a product's right operand.

use ttir_ir::dialects::Func;
use ttir_ir::{Attr, OpRef, ValueRef};

use crate::SEMANTICS;
use crate::kernel::Spill;

const WEIGHT_DTYPE: &str = "ttcore.weight_dtype";
/// The most values that are followed back from a product.
const MOST_STEPS: usize = 64;

/// What `product` says itself, or else what all values say from which its right operand was only moved.
pub(super) fn asked_format(product: OpRef<'_>) -> Option<Spill> {
    let asked = product.attr(WEIGHT_DTYPE).or_else(|| traced(product.operands().get(1)?))?;
    match product.context().as_string(asked)? {
        "bf16" => Some(Spill::BF16),
        "bfp_bf8" => Some(Spill::Bfp8),
        "bfp_bf4" => Some(Spill::Bfp4),
        _ => None,
    }
}

fn traced(weight: ValueRef<'_>) -> Option<Attr> {
    let (mut pending, mut found) = (vec![weight], None);
    for _ in 0..MOST_STEPS {
        let Some(value) = pending.pop() else { return found };
        match mark(value) {
            Some(mark) if found.is_some_and(|found| found != mark) => return None,
            Some(mark) => found = Some(mark),
            None => pending.extend(sources(value).filter(|sources| !sources.is_empty())?),
        }
    }
    None
}

/// A frontend marks a weight with a custom call, and the compiler then marks the argument.
fn mark(value: ValueRef<'_>) -> Option<Attr> {
    let context = value.context();
    match value.defining_op() {
        Some(op) => (op.attr(WEIGHT_DTYPE))
            .or_else(|| context.dict_get(op.attr("mhlo.frontend_attributes")?, WEIGHT_DTYPE))
            .filter(|_| op.operands().len() == 1),
        None => {
            let function: Func<'_> = value.block()?.parent_op()?.cast()?;
            context.dict_get(function.argument_attrs(value.argument_index()?), WEIGHT_DTYPE)
        }
    }
}

/// The values whose elements `value` holds, if it was not computed.
fn sources(value: ValueRef<'_>) -> Option<Vec<ValueRef<'_>>> {
    let Some(op) = value.defining_op() else {
        let holder = value.block()?.parent_op()?;
        return Some(vec![holder.operands().get(value.argument_index()?)?]);
    };
    let semantics = op.module().registry().get_attr(op.def()?, &SEMANTICS).ok()??;
    semantics.of(op).moves_data().then(|| op.operands().iter().collect())
}
