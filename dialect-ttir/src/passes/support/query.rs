//! What a pattern asks before it trusts an op.

use ttir_ir::{ElementType, FloatKind, OpRef, Signedness, TensorRef, Traits, ValueRef};

use crate::ops::*;

/// How many ops a pattern looks through. The limit keeps passes linear on long chains.
pub(crate) const MAX_LOOK_THROUGH: usize = 16;

/// Whether all operands and results are tensors of static shape. Only then have the op's own rules
/// been checked, and do equal types mean equal shapes.
pub(crate) fn is_static(op: OpRef<'_>) -> bool {
    op.operands().iter().chain(op.results()).all(|value| value.tensor_type().is_some_and(|ty| ty.is_static()))
}

/// Whether `op` [is static](is_static), and all its operands and results have one element type. An op
/// whose result has another one also converts.
pub(crate) fn keeps_element(op: OpRef<'_>) -> bool {
    let mut elements =
        op.operands().iter().chain(op.results()).map(|value| value.as_tensor().map(|it| it.element()));
    is_static(op) && elements.next().is_some_and(|first| elements.all(|element| element == first))
}

/// Whether every element of the result of `op` is an element of its only operand, unchanged.
pub(crate) fn only_moves(op: OpRef<'_>) -> bool {
    let reorders = op.is::<Reshape<'_>>()
        || op.is::<Squeeze<'_>>()
        || op.is::<Unsqueeze<'_>>()
        || op.is::<Permute<'_>>()
        || op.is::<Transpose<'_>>()
        || op.is::<Reverse<'_>>();
    let repeats = op.is::<Broadcast<'_>>() || op.is::<Repeat<'_>>() || op.is::<RepeatInterleave<'_>>();
    (reorders || repeats || op.is::<SliceStatic<'_>>()) && keeps_element(op)
}

/// The value whose elements `value` holds, behind any ops that [only move them](only_moves).
pub(crate) fn origin(value: ValueRef<'_>) -> ValueRef<'_> {
    let sources = std::iter::successors(Some(value), |value| {
        Some(value.defining_op().filter(|&op| only_moves(op))?.operand(0))
    });
    sources.take(MAX_LOOK_THROUGH).last().unwrap_or(value)
}

/// The tensor that `value` is a plain reshape of.
pub(crate) fn before_reshape(value: TensorRef<'_>) -> Option<TensorRef<'_>> {
    Some(value.producer::<Reshape<'_>>().filter(|reshape| keeps_element(**reshape))?.input())
}

/// Whether `op` is a static elementwise op that broadcasts several operands against each other.
pub(crate) fn broadcasts_operands(op: OpRef<'_>) -> bool {
    op.has(Traits::PURE | Traits::ELEMENTWISE | Traits::BROADCASTABLE)
        && op.operands().len() > 1
        && op.results().len() == 1
        && is_static(op)
}

/// Whether `op` reduces dimensions, as `sum` does.
pub(crate) fn is_reduction(op: OpRef<'_>) -> bool {
    op.def().is_some_and(|def| def.find_attribute("keep_dim").is_some())
}

/// Whether `op` is a comparison or a logical op, which gives only 0 and 1.
pub(crate) fn is_predicate(op: OpRef<'_>) -> bool {
    let compares = op.is::<Eq<'_>>()
        || op.is::<Ne<'_>>()
        || op.is::<Gt<'_>>()
        || op.is::<Ge<'_>>()
        || op.is::<Lt<'_>>()
        || op.is::<Le<'_>>();
    compares
        || op.is::<LogicalNot<'_>>()
        || op.is::<LogicalAnd<'_>>()
        || op.is::<LogicalOr<'_>>()
        || op.is::<LogicalXor<'_>>()
}

/// Whether `op` [is a predicate](is_predicate), or a test of each number that gives only 0 and 1.
pub(crate) fn gives_truths(op: OpRef<'_>) -> bool {
    is_predicate(op) || op.is::<Isfinite<'_>>() || op.is::<Signbit<'_>>()
}

/// Whether `wide` can hold every value of `narrow` exactly.
pub(crate) fn holds_all_of(wide: ElementType, narrow: ElementType) -> bool {
    use FloatKind::{BF16, F16, F32, F64};
    match (wide, narrow) {
        _ if wide == narrow => true,
        (ElementType::Float(wide), ElementType::Float(narrow)) => {
            matches!((wide, narrow), (F32, F16 | BF16) | (F64, F16 | BF16 | F32))
        }
        _ => whole_numbers(wide)
            .zip(whole_numbers(narrow).filter(|_| narrow.is_int()))
            .is_some_and(|([wide_low, wide_high], [low, high])| wide_low <= low && high <= wide_high),
    }
}

/// The ends of the run of consecutive whole numbers that `element` holds.
fn whole_numbers(element: ElementType) -> Option<[i128; 2]> {
    let around_zero = |digits: u32| [-(1 << digits), 1 << digits];
    Some(match element {
        ElementType::I1 => [0, 1],
        ElementType::Int { width: width @ 2..=64, signedness: Signedness::Unsigned } => [0, (1 << width) - 1],
        ElementType::Int { width: width @ 2..=64, .. } => [-(1 << (width - 1)), (1 << (width - 1)) - 1],
        ElementType::BF16 => around_zero(8),
        ElementType::F16 => around_zero(11),
        ElementType::F32 => around_zero(24),
        ElementType::F64 => around_zero(53),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{ElementType as T, holds_all_of};

    #[test]
    fn a_type_holds_another_only_if_no_value_is_lost() {
        for (wide, narrow) in
            [(T::F32, T::BF16), (T::BF16, T::UI8), (T::I16, T::UI8), (T::UI8, T::I1), (T::F64, T::I32)]
        {
            assert!(holds_all_of(wide, narrow) && !holds_all_of(narrow, wide), "{wide} and {narrow}");
        }
        for (first, second) in [(T::F16, T::BF16), (T::F32, T::I32), (T::UI64, T::I8), (T::I64, T::F16)] {
            assert!(!holds_all_of(first, second) && !holds_all_of(second, first), "{first} and {second}");
        }
    }
}
