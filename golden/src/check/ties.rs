//! Tells a tie that was broken in another way from a wrong pick.

use std::collections::HashSet;

use crate::compare::{Limits, typical_size};
use crate::{Number, Picks, Tensor};

/// What an op picked from, and one of the results that the golden has for it.
pub(super) struct Ties<'a> {
    picks: Picks,
    scores: &'a Tensor,
    golden: Vec<Number>,
    /// The result's shape, with the dimensions that it may have dropped.
    shape: Vec<usize>,
    /// How far apart two scores may be to tie: a fixed part, and a share of their size.
    slack: (f64, f64),
}

impl<'a> Ties<'a> {
    pub(super) fn new(picks: Picks, scores: &'a Tensor, golden: &Tensor, nearness: Limits) -> Self {
        let kept = |(dim, &size): (usize, &usize)| if picks.dims.contains(&dim) { 1 } else { size };
        let shape = match golden.shape().len() == scores.shape().len() {
            true => golden.shape().to_vec(),
            false => scores.shape().iter().enumerate().map(kept).collect(),
        };
        let slack = (nearness.atol + nearness.spread * typical_size(scores), nearness.rtol);
        Self { picks, scores, golden: golden.values().collect(), shape, slack }
    }

    /// The picked elements `actual`, in the golden's order if theirs is free.
    pub(super) fn values(&self, actual: &Tensor) -> Option<Vec<Number>> {
        (!self.picks.is_ordered)
            .then(|| self.reordered(actual.values().collect(), |_, value| Some(value.to_f64())))
    }

    /// The positions `actual`, with the golden's in place of each that ties with it.
    /// `None` if an element was picked twice.
    pub(super) fn positions(&self, actual: &Tensor) -> Option<Vec<Number>> {
        let mut actual: Vec<_> = actual.values().collect();
        let mut seen = HashSet::new();
        for lane in self.lanes() {
            seen.clear();
            lane.iter().all(|&element| seen.insert(actual[element].to_i128())).then_some(())?;
        }
        if !self.picks.is_ordered {
            actual =
                self.reordered(actual, |element, position| Some(self.score(element, position)?.to_f64()));
        }
        for (element, (actual, &golden)) in actual.iter_mut().zip(&self.golden).enumerate() {
            if self
                .score(element, *actual)
                .zip(self.score(element, golden))
                .is_some_and(|(a, b)| self.tie(a, b))
            {
                *actual = golden;
            }
        }
        Some(actual)
    }

    fn tie(&self, actual: Number, golden: Number) -> bool {
        let (x, y) = (actual.to_f64(), golden.to_f64());
        match self.scores.dtype().is_float() {
            true => {
                x == y
                    || x.is_nan() && y.is_nan()
                    || y.is_finite() && (x - y).abs() <= self.slack.0 + self.slack.1 * y.abs()
            }
            false => actual.to_i128() == golden.to_i128(),
        }
    }

    /// The score that `position` names for an element of the result, if it is in range.
    fn score(&self, mut element: usize, position: Number) -> Option<Number> {
        let mut position =
            usize::try_from(position.to_i128()).ok().filter(|_| position.to_f64().fract() == 0.0)?;
        let (mut index, mut stride) = (0, 1);
        for (dim, (&size, &result_size)) in self.scores.shape().iter().zip(&self.shape).enumerate().rev() {
            let mut coordinate = element % result_size;
            element /= result_size;
            if self.picks.dims.contains(&dim) {
                (coordinate, position) = (position.checked_rem(size)?, position / size);
            }
            (index, stride) = (index + coordinate * stride, stride * size);
        }
        self.scores.get(index).filter(|_| position == 0)
    }

    /// The elements of the result that were picked from one line. Picks from planes have none.
    fn lanes(&self) -> impl Iterator<Item = Vec<usize>> {
        let (len, stride, count) = match self.picks.dims[..] {
            [dim] => (
                self.shape[dim],
                self.shape[dim + 1..].iter().product(),
                self.golden.len() / self.shape[dim].max(1),
            ),
            _ => (0, 1, 0),
        };
        (0..count).map(move |lane| {
            (0..len).map(|step| (lane / stride * len + step) * stride + lane % stride).collect()
        })
    }

    /// Arranges each lane of `actual` so that its keys rank as the golden's do.
    fn reordered(&self, actual: Vec<Number>, key: impl Fn(usize, Number) -> Option<f64>) -> Vec<Number> {
        let ranked = |values: &[Number], mut lane: Vec<usize>| {
            let key = |element: usize| {
                key(element, values[element]).filter(|key| !key.is_nan()).unwrap_or(f64::NAN)
            };
            lane.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
            lane
        };
        let mut arranged = actual.clone();
        for lane in self.lanes() {
            for (to, from) in ranked(&self.golden, lane.clone()).into_iter().zip(ranked(&actual, lane)) {
                arranged[to] = actual[from];
            }
        }
        arranged
    }
}
