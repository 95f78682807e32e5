//! Which ops on constants are evaluated ahead of time. Their arithmetic is the goldens'.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{DenseElements, OpRef, Traits};

use crate::ops::*;
use crate::passes::support::{
    constant, fill_value, gives_truths, is_reduction, is_static, keeps_element, materialize, only_moves,
};
use crate::prelude::*;

pub(super) fn folds() -> Patterns {
    Patterns::new().add(evaluate).add(read_dimension_size)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new().add(splat_to_full)
}

/// f(constants) = a constant
fn evaluate(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let has_constant_operands = !op.operands().is_empty()
        && op
            .operands()
            .iter()
            .all(|operand| operand.defining_op().is_some_and(|it| it.has(Traits::CONSTANT)));
    let is_cheap = || op.has(Traits::ELEMENTWISE) || only_moves(op) || is_reduction(op);
    if !(has_constant_operands && op.results().len() == 1 && is_static(op) && is_cheap()) {
        return None;
    }
    // Hardware may convert before it computes or after, so only what gives a truth may change type on the way.
    let converts = op.has(Traits::ELEMENTWISE) && op.operands().len() == 1 && !keeps_element(op);
    (!converts || op.is::<Typecast<'_>>() || gives_truths(op)).then_some(())?;
    let operands: Vec<_> = op.operands().iter().map(constant).collect::<Option<_>>()?;
    let is_wanted = operands.iter().all(DenseElements::is_splat) || is_worth_listing(op, &operands);
    let result = is_wanted.then(|| op.fold(&operands))??.pop()?;
    (is_portable(op, &operands[0], &result) && result.ty().encoding().is_none())
        .then_some(move |b: &mut Rewriter<'_>| materialize(b, &result))
}

/// Whether a result that may have to list every element is better than the op. It is not if that
/// would write out a repetition, or settle how types mix, which hardware may do in its own way.
fn is_worth_listing(op: OpRef<'_>, operands: &[DenseElements]) -> bool {
    let is_full_size = |operand: &DenseElements| operand.ty().shape() == op.result_type(0).shape();
    let repeats = op.is::<Broadcast<'_>>()
        || operands.iter().any(DenseElements::is_splat)
            && !operands.iter().any(|operand| !operand.is_splat() && is_full_size(operand));
    !repeats && !is_reduction(op) && (keeps_element(op) || op.is::<Typecast<'_>>())
}

/// Whether all hardware gives `after`. It differs in what an integer that overflows becomes, and in 1 / 0.
fn is_portable(op: OpRef<'_>, before: &DenseElements, after: &DenseElements) -> bool {
    let element = after.ty().element();
    let distinct = if before.is_splat() { 1 } else { before.len() };
    let mut pairs = before.f64s().zip(after.f64s()).take(distinct);
    if op.is::<Reciprocal<'_>>() || op.is::<Rsqrt<'_>>() {
        return pairs.all(|(before, _)| before != 0.0);
    }
    let may_overflow = op.is::<Typecast<'_>>() && element.is_int() && !element.is_bool();
    !may_overflow || pairs.all(|(before, after)| before.trunc() == after)
}

/// get_dimension_size(x, d) = a constant, where the size is static
fn read_dimension_size(op: GetDimensionSize<'_>) -> Option<impl Edit + use<>> {
    let size = is_static(*op).then(|| op.operand().ty().dim(op.dimension()))?;
    let size =
        DenseElements::from_i64s(op.result_type(0).clone(), [size]).filter(|it| it.i64_at(0) == size)?;
    Some(move |b: &mut Rewriter<'_>| materialize(b, &size))
}

/// constant(splat a) = full(a), where the attribute of `full` holds a exactly
fn splat_to_full(op: Constant<'_>) -> Option<impl Edit + use<>> {
    op.context().as_dense(op.value()).filter(DenseElements::is_splat)?;
    let (value, ty) = (fill_value(&constant(op.result(0))?)?, op.result_type(0).clone());
    Some(move |b: &mut Rewriter<'_>| b.with(Options::new().output(&ty)).full(ty.shape(), value))
}
