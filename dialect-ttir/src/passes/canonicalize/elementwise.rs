//! Algebra of elementwise ops that holds for every input, NaN included.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpRef, Traits, ValueRef};

use crate::ops::*;
use crate::passes::support::{constant, filled, is_plain, is_predicate, is_zero_or_one, splat};
use crate::prelude::*;

pub(super) fn folds() -> Patterns {
    Patterns::new()
        .add(drop_repetition)
        .add(cancel_involutions)
        .add(drop_op_with_itself)
        .add(settle_op_with_itself)
        .add(drop_neutral_truth)
        .add(settle_by_truth)
        .add(settle_choice)
        .add(settle_long_shift)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new().add(flip_less_than).add(flip_less_or_equal).add(test_truth_once)
}

/// Replaces the result of `op` by a constant.
fn settle(op: OpRef<'_>, value: f64) -> impl Edit + use<> {
    let ty = op.result_type(0).clone();
    move |b: &mut Rewriter<'_>| filled(b, &ty, value)
}

/// `f(x)`, if `outer` is `f(f(x))` for an `f` with `property`, and all three have one type.
fn applied_twice(outer: OpRef<'_>, property: Traits) -> Option<OpRef<'_>> {
    let inner = outer.operands().first().filter(|_| outer.has(property))?.defining_op()?;
    let is_same = inner.name_id() == outer.name_id() && inner.properties() == outer.properties();
    let has_final_type = |op: OpRef<'_>| op.operand(0).type_id() == outer.result(0).type_id();
    (is_same && has_final_type(inner) && has_final_type(outer)).then_some(inner)
}

/// `x`, if the operands of `op` are `x` and `x`.
fn twin_operand(op: OpRef<'_>) -> Option<ValueRef<'_>> {
    (op.operands().len() == 2 && op.operand(0) == op.operand(1)).then(|| op.operand(0))
}

/// Whether `op` works on the bits of floats, which it first cuts to integers.
fn truncates_first(op: OpRef<'_>) -> bool {
    let is_bitwise = op.is::<BitwiseNot<'_>>() || op.is::<BitwiseAnd<'_>>() || op.is::<BitwiseOr<'_>>();
    is_bitwise && !op.operands().tensors().at(0).element().is_int()
}

/// f(f(x)) = f(x), as for `relu`
fn drop_repetition(outer: OpRef<'_>) -> Option<impl Edit + use<>> {
    Some(applied_twice(outer, Traits::IDEMPOTENT)?.result(0).id())
}

/// f(f(x)) = x, as for `neg`, but not for `reciprocal`, which overflows and truncates
fn cancel_involutions(outer: OpRef<'_>) -> Option<impl Edit + use<>> {
    let inner = applied_twice(outer, Traits::INVOLUTION)?;
    (!inner.is::<Reciprocal<'_>>() && !truncates_first(inner)).then(|| inner.operand(0).id())
}

/// f(x, x) = x, as for `minimum`, and for logical ops only where x is 0 or 1
fn drop_op_with_itself(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let x = twin_operand(op).filter(|_| op.has(Traits::BINARY_IDEMPOTENT) && !truncates_first(op))?;
    (!is_predicate(op) || is_zero_or_one(x)).then(|| x.id())
}

/// x ^ x = 0, and for integers (x == x) = 1 and (x != x) = 0
fn settle_op_with_itself(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let is_integer = twin_operand(op)?.as_tensor()?.element().is_int();
    let is_false = op.is::<BitwiseXor<'_>>() || is_integer && op.is::<Ne<'_>>();
    let is_true = is_integer && op.is::<Eq<'_>>();
    (is_false || is_true).then(|| settle(op, f64::from(is_true)))
}

/// The truth of one operand that decides a `logical_and` or a `logical_or` alone.
fn deciding_truth(op: OpRef<'_>) -> Option<bool> {
    (op.is::<LogicalAnd<'_>>() || op.is::<LogicalOr<'_>>()).then(|| op.is::<LogicalOr<'_>>())
}

fn truth(value: ValueRef<'_>) -> Option<bool> {
    Some(splat(value)? != 0.0)
}

/// and(true, x) = or(false, x) = x, where x is 0 or 1
fn drop_neutral_truth(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let neutral = !deciding_truth(op)?;
    let sides = [(0, 1), (1, 0)].map(|(known, other)| (op.operand(known), op.operand(other)));
    let decides = |&(known, x): &(ValueRef<'_>, ValueRef<'_>)| {
        x.type_id() == op.result(0).type_id() && truth(known) == Some(neutral) && is_zero_or_one(x)
    };
    sides.into_iter().find(decides).map(|(_, x)| x.id())
}

/// and(false, x) = 0, and or(true, x) = 1
fn settle_by_truth(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let deciding = deciding_truth(op)?;
    op.operands()
        .iter()
        .any(|operand| truth(operand) == Some(deciding))
        .then(|| settle(op, f64::from(deciding)))
}

/// where(true, x, y) = x, and where(false, x, y) = y
fn settle_choice(op: Where<'_>) -> Option<impl Edit + use<>> {
    let chosen = if truth(*op.first())? { op.second() } else { op.third() };
    // With another type on the other side, the choice is made in a type that holds both.
    (chosen.type_id() == op.result(0).type_id() && op.second().element() == op.third().element())
        .then(|| chosen.id())
}

/// and(x, x) = or(x, x) = (x != 0). It is x itself only where x is 0 or 1.
fn test_truth_once(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let x = deciding_truth(op).and(twin_operand(op)).filter(|_| is_plain(op))?.as_tensor()?;
    let (zero, like_old) =
        (x.ty().with_shape(x.shape().iter().map(|_| 1)), Options::new().output(op.result_type(0)));
    let x = x.id();
    Some(move |b: &mut Rewriter<'_>| filled(b, &zero, 0.0).and_then(|zero| b.with(like_old).ne(x, zero)))
}

/// x >> n = 0, where n is at least the number of bits that x is stored in
fn settle_long_shift(op: LogicalRightShift<'_>) -> Option<impl Edit + use<>> {
    let width = 8 * op.lhs().element().byte_size()?;
    let is_long = |amount| amount >= width as f64;
    let are_long =
        splat(*op.rhs()).map(is_long).or_else(|| Some(constant(*op.rhs())?.f64s().all(is_long)))?;
    are_long.then(|| settle(*op, 0.0))
}

/// x < y is y > x
fn flip_less_than(op: Lt<'_>) -> Option<impl Edit + use<>> {
    let (x, y, like_old) = (op.lhs().id(), op.rhs().id(), Options::new().output(op.result_type(0)));
    Some(move |b: &mut Rewriter<'_>| b.with(like_old).gt(y, x))
}

/// x <= y is y >= x
fn flip_less_or_equal(op: Le<'_>) -> Option<impl Edit + use<>> {
    let (x, y, like_old) = (op.lhs().id(), op.rhs().id(), Options::new().output(op.result_type(0)));
    Some(move |b: &mut Rewriter<'_>| b.with(like_old).ge(y, x))
}
