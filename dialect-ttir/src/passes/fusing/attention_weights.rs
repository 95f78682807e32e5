//! The weights of an attention that was spelled out: its softmax, and what models put around that.

use ttir_ir::rewrite::{decline, require};
use ttir_ir::{OpRef, TensorRef, ValueId};

use super::matching::*;
use crate::ops::*;
use crate::passes::support::splat;

pub(super) const RANK: usize = 4;
pub(super) const KEYS_DIM: usize = 3;

/// The softmax of `scores` along the keys, perhaps computed in a wider type.
pub(super) struct Weights<'m> {
    pub(super) scores: TensorRef<'m>,
    /// One more score for each query, whose weight is cut off again.
    pub(super) sink: Option<TensorRef<'m>>,
    pub(super) guard: Guard,
}

/// Which rows of a softmax are replaced by zeros.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guard {
    None,
    /// Those whose scores are all -∞.
    AgainstBlindQueries,
    /// Those where `condition`, which has size 1 along the keys, is `zeroes_if`.
    Rows {
        condition: ValueId,
        zeroes_if: bool,
    },
}

impl<'m> Weights<'m> {
    pub(super) fn of(weights: TensorRef<'m>) -> Option<Self> {
        (weights.ty().rank() == RANK).then_some(())?;
        let wide = before_narrowing(weights);
        let trimmed = columns_of(wide).filter(|(all, kept)| *kept == (0..all.shape()[KEYS_DIM] - 1));
        let all = trimmed.as_ref().map_or(wide, |(all, _)| before_narrowing(*all));
        let (shares, choice) =
            zeroed(all).map_or((all, None), |(kept, choice)| (before_narrowing(kept), Some(choice)));
        let softmax = made_by::<Softmax<'_>>(shares)?;
        require(
            [weights, wide, all, shares].iter().all(|it| it.has_one_use()),
            "another op uses the weights",
        )?;
        require(
            shares.ty().axis(softmax.dimension()) == Some(KEYS_DIM),
            "the softmax is not along the keys",
        )?;

        let logits = before_widening(softmax.input());
        let guard = match choice {
            None => Guard::None,
            Some((condition, zeroes_if)) => Guard::of(condition, zeroes_if, logits)?,
        };
        let is_private =
            guard == Guard::AgainstBlindQueries || logits.has_one_use() && softmax.input().has_one_use();
        require(is_private, "another op uses the scores")?;
        if trimmed.is_none() {
            return Some(Self { scores: logits, sink: None, guard });
        }
        let [scores, sink] = side_by_side(logits)
            .filter(|[scores, _]| scores.shape() == weights.shape())
            .or_else(|| decline("the column that is cut off was not added as a sink"))?;
        Some(Self { scores, sink: Some(sink), guard })
    }
}

/// If `value` chooses between zeros and a tensor of its own type: that, the condition, and which truth gives zeros.
fn zeroed(value: TensorRef<'_>) -> Option<(TensorRef<'_>, (TensorRef<'_>, bool))> {
    let choice = value.producer::<Where<'_>>()?;
    let sides = [(choice.second(), choice.third(), true), (choice.third(), choice.second(), false)];
    let (_, kept, zeroes_if) =
        sides.into_iter().find(|(zeros, kept, _)| splat(**zeros) == Some(0.0) && kept.ty() == value.ty())?;
    Some((kept, (choice.first(), zeroes_if)))
}

impl Guard {
    fn of<'m>(condition: TensorRef<'m>, zeroes_if: bool, scores: TensorRef<'m>) -> Option<Self> {
        let compact = before_broadcasts(condition);
        require(
            compact.shape().last().is_none_or(|&size| size == 1),
            "not only whole rows of weights are zeroed",
        )?;
        let rows = spread_from(condition, &only_along(scores.shape(), |dim| dim != KEYS_DIM));
        Some(match rows.and_then(|rows| means_blind(rows, scores)) == Some(zeroes_if) {
            true => Self::AgainstBlindQueries,
            false => Self::Rows { condition: compact.id(), zeroes_if },
        })
    }
}

/// The truth that `rows` has just for the queries whose scores are all -∞, if it is such a test.
fn means_blind<'m>(rows: TensorRef<'m>, scores: TensorRef<'m>) -> Option<bool> {
    let (rows, is_negated) = before_not(rows);
    let reduction = rows.defining_op()?;
    let is_any = |op: OpRef<'_>| op.is::<ReduceOr<'_>>() || op.is::<Max<'_>>();
    let is_all = |op: OpRef<'_>| op.is::<ReduceAnd<'_>>() || op.is::<Min<'_>>() || op.is::<Prod<'_>>();
    ((is_any(reduction) || is_all(reduction)) && reduced_dims(reduction).ok()? == [KEYS_DIM]).then_some(())?;
    let tests = reduction.operands().tensors().at(0);
    let (comparison, is_inverted) = before_not(tests);
    let comparison = comparison.defining_op().filter(|op| op.is::<Eq<'_>>() || op.is::<Ne<'_>>())?;
    let compared = beside(comparison, f64::NEG_INFINITY)?;
    let marks_hidden = comparison.is::<Eq<'_>>() != is_inverted;
    // All are hidden, or any is visible.
    let is_test = before_widening(compared) == scores && tests.shape() == scores.shape();
    (is_test && marks_hidden == is_all(reduction)).then_some(marks_hidden != is_negated)
}

/// `value` before a negation and the reshapes in front of that, and whether there was one.
fn before_not(value: TensorRef<'_>) -> (TensorRef<'_>, bool) {
    made_by::<LogicalNot<'_>>(value).map_or((value, false), |not| (before_reshapes(not.input()), true))
}
