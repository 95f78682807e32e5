//! `ttir-predicate-type-alignment`.
//!
//! Only operands that hold 0 and 1 are converted. Rounding any other could change a comparison.

use ttir_ir::pass::Pass;
use ttir_ir::{ElementType, OpRef};

use super::kinds::{carries_elements, gives_flags, is_real};
use super::retyping::{Plan, retype};
use crate::ops::*;

pub(in crate::passes) fn pass() -> Pass {
    let summary = "Makes comparisons and logical ops give the type of their data instead of i1, and casts the i1 \
                   operands of where and of mixed arithmetic to match the others.";
    Pass::new("ttir-predicate-type-alignment", summary, |module, _| retype(module, align))
}

fn align(op: OpRef<'_>, given: &[ElementType]) -> Option<Plan> {
    let result = op.results().tensors().first()?.element();
    let is_data = |element: &ElementType| !element.is_bool();
    let mut data = op.operands().tensors().iter().map(|x| x.element()).filter(is_data);
    let first_data = data.next();
    let element = first_data.or(given.iter().copied().find(is_data)).filter(|&element| is_real(element))?;
    if op.is::<Typecast<'_>>() {
        return Some(Plan::new(given, result));
    }
    let carries_flags = carries_elements(op) && first_data.is_none();
    let mixes_flags_in = mixes(op) && first_data == Some(result);
    let is_alignable =
        data.all(|other| other == element) && (gives_flags(op) || carries_flags || mixes_flags_in);
    is_alignable.then(|| Plan::new(vec![element; given.len()], element))
}

/// Whether `op` treats an `i1` among wider operands as their 0 or 1.
fn mixes(op: OpRef<'_>) -> bool {
    let computes =
        op.is::<Add<'_>>() || op.is::<Subtract<'_>>() || op.is::<Multiply<'_>>() || op.is::<Div<'_>>();
    let selects = op.is::<Where<'_>>() || op.is::<Maximum<'_>>() || op.is::<Minimum<'_>>();
    computes || selects || op.is::<BitwiseAnd<'_>>() || op.is::<BitwiseOr<'_>>() || op.is::<BitwiseXor<'_>>()
}
