//! Judges a picked position by the value that it points to, so that a tie may be broken in any way.

use std::collections::{BTreeMap, HashMap};

use super::lineage::Lineage;
use super::side::tensor_on;
use crate::compare::{epsilon, sampled};
use crate::{DType, EvalError, Evaluator, Number, Picks, Tensor};

/// A value that holds picks, or some of them, with the scores from which they were picked.
#[derive(Clone)]
pub(super) struct Ranking {
    picks: Picks,
    scores: Tensor,
    /// The scores without rounding.
    probed: Option<Tensor>,
    /// Whether the other side had these very scores.
    are_scores_exact: bool,
    /// Whether the value holds positions, and not the picked scores.
    pub(super) has_positions: bool,
    golden: Vec<Number>,
    /// For each element, its place in the op's result, and that of its first candidate among the scores.
    places: Vec<(usize, usize)>,
}

/// A tensor with each tie broken as the golden breaks it.
pub(super) struct Untied {
    pub(super) tensor: Tensor,
    /// Whether the tied scores were near enough, among their rivals, for that to mean something.
    pub(super) is_telling: bool,
}

/// The scores that compete for one pick, in figures that masks do not move.
#[derive(Clone, Copy)]
struct Rivals {
    size: f64,
    spread: f64,
    /// How far rounding moves one.
    noise: f64,
}

impl Ranking {
    /// `None` unless `expected`, a device's tensor of a value with this lineage, holds nothing but picks.
    pub(super) fn of(
        evaluator: &Evaluator,
        lineage: &Lineage<'_>,
        device: usize,
        expected: &Tensor,
    ) -> Result<Option<Self>, EvalError> {
        let recipe = &lineage.recipe;
        let picks = recipe.semantics.leeway.picks.as_ref().map(|picks| picks(recipe.op));
        let has_positions = recipe.index + 1 == recipe.op.results().len();
        let Some(picks) =
            picks.filter(|picks| !picks.dims.is_empty() && (has_positions || !picks.is_ordered))
        else {
            return Ok(None);
        };
        let read = |value| tensor_on(evaluator, value, device, recipe.op);
        let (picked, scores, sources) =
            (read(&recipe.result)?, read(&recipe.operands[0])?, lineage.sources(evaluator)?);
        let sources: Vec<_> = read(&sources)?.values().map(|source| source.to_i128() as usize).collect();
        let is_pick = |(&source, value): (&usize, Number)| {
            picked.get(source).is_some_and(|pick| pick.to_f64().to_bits() == value.to_f64().to_bits())
        };
        if !sources.iter().zip(expected.values()).all(is_pick) {
            return Ok(None);
        }
        // The result may have dropped the dimensions that it picked along.
        let kept = |(dim, &size): (usize, &usize)| if picks.dims.contains(&dim) { 1 } else { size };
        let shape = match picked.shape().len() == scores.shape().len() {
            true => picked.shape().to_vec(),
            false => scores.shape().iter().enumerate().map(kept).collect(),
        };
        let first_candidate = |mut source: usize| {
            let (mut index, mut stride) = (0, 1);
            for (dim, (&size, &result_size)) in scores.shape().iter().zip(&shape).enumerate().rev() {
                index += if picks.dims.contains(&dim) { 0 } else { source % result_size * stride };
                (source, stride) = (source / result_size, stride * size);
            }
            index
        };
        let places = sources.into_iter().map(|source| (source, first_candidate(source))).collect();
        let (probed, golden) = (recipe.probed.as_ref().map(read).transpose()?, expected.values().collect());
        Ok(Some(Self {
            picks,
            scores,
            probed,
            are_scores_exact: recipe.is_exact,
            has_positions,
            golden,
            places,
        }))
    }

    /// The type of the scores.
    pub(super) fn dtype(&self) -> DType {
        self.scores.dtype()
    }

    /// The scores that `positions` point to; NaN where one is out of range.
    pub(super) fn pointed(&self, positions: &Tensor) -> Option<Tensor> {
        let score = |(element, position)| self.score(element, position).map_or(f64::NAN, Number::to_f64);
        Tensor::from_values(DType::F64, positions.shape(), positions.values().enumerate().map(score)).ok()
    }

    /// Unties `actual`, or says what is wrong with its positions. Scores that are not known exactly tie
    /// within `rtol` of their size, and within what rounding does to them.
    pub(super) fn untie(&self, actual: &Tensor, rtol: f64) -> Result<Untied, &'static str> {
        let (mut values, mut is_telling) = (actual.values().collect::<Vec<_>>(), true);
        if self.has_positions {
            self.check_positions(&values)?;
        }
        if !self.picks.is_ordered {
            values = self.reordered(values);
        }
        let mut rivals = HashMap::new();
        for (element, (value, &golden)) in values.iter_mut().zip(&self.golden).enumerate() {
            let scores = self.score(element, *value).zip(self.score(element, golden));
            let Some((ours, best)) = scores.filter(|_| self.has_positions) else { continue };
            let (x, y) = (ours.to_f64(), best.to_f64());
            if x == y && ours.to_i128() == best.to_i128() || x.is_nan() && y.is_nan() {
                is_telling &= !x.is_nan() || value.to_i128() == golden.to_i128();
                *value = golden;
            } else if !self.are_scores_exact && self.dtype().is_float() && y.is_finite() {
                let first = self.places[element].1;
                let Rivals { size, spread, noise } =
                    *rivals.entry(first).or_insert_with(|| self.rivals(first));
                if (x - y).abs() <= rtol * y.abs().max(size) + noise {
                    is_telling &= (x - y).abs() <= (spread / 4.0).max(epsilon(self.dtype()) * y.abs());
                    *value = golden;
                }
            }
        }
        // A position of the golden need not fit the other side's type, and no value may be rounded into a match.
        let dtype = match actual.dtype() {
            own if !self.has_positions => own,
            own if own.is_float() => DType::F64,
            _ => DType::I64,
        };
        let tensor = Tensor::from_values(dtype, actual.shape(), values).map_err(|_| "memory ran out")?;
        Ok(Untied { tensor, is_telling })
    }

    /// Whether some pick has a rival with the same score.
    pub(super) fn has_ties(&self) -> bool {
        let count: usize = self.picks.dims.iter().map(|&dim| self.scores.shape()[dim]).product();
        let mut lanes = HashMap::new();
        let bits = |score: Number| (score.to_f64() + 0.0).to_bits();
        self.golden.iter().zip(&self.places).enumerate().any(|(element, (&position, &(_, first)))| {
            let counts: &HashMap<_, usize> = lanes.entry(first).or_insert_with(|| {
                let mut counts = HashMap::new();
                let scores =
                    (0..count).filter_map(|position| self.scores.get(first + self.offset(position)?));
                scores.for_each(|score| *counts.entry(bits(score)).or_default() += 1);
                counts
            });
            self.score(element, position).is_some_and(|score| counts[&bits(score)] > 1)
        })
    }

    fn check_positions(&self, positions: &[Number]) -> Result<(), &'static str> {
        let mut picked_for = HashMap::new();
        for (element, (&position, &(source, first))) in positions.iter().zip(&self.places).enumerate() {
            self.score(element, position).ok_or("an index is out of range")?;
            // Windows of a plane overlap, and may share their pick.
            if self.picks.dims.len() == 1
                && *picked_for.entry((first, position.to_i128())).or_insert(source) != source
            {
                return Err("an index is repeated");
            }
        }
        Ok(())
    }

    /// The score that `position` names for an element, if it is in range.
    fn score(&self, element: usize, position: Number) -> Option<Number> {
        let position =
            usize::try_from(position.to_i128()).ok().filter(|_| position.to_f64().fract() == 0.0)?;
        self.scores.get(self.places[element].1 + self.offset(position)?)
    }

    /// How far the candidate at `position` lies from the first.
    fn offset(&self, mut position: usize) -> Option<usize> {
        let (mut offset, mut stride) = (0, 1);
        for (dim, &size) in self.scores.shape().iter().enumerate().rev() {
            if self.picks.dims.contains(&dim) {
                (offset, position) = (offset + position.checked_rem(size)? * stride, position / size);
            }
            stride *= size;
        }
        (position == 0).then_some(offset)
    }

    fn rivals(&self, first: usize) -> Rivals {
        const SAMPLES: usize = 256;
        let count = self.picks.dims.iter().map(|&dim| self.scores.shape()[dim]).product();
        let places = sampled(count, SAMPLES).filter_map(|position| Some(first + self.offset(position)?));
        let quartile = |which: usize, figure: &dyn Fn(usize) -> f64| {
            let mut figures: Vec<_> = places.clone().map(figure).filter(|it| it.is_finite()).collect();
            figures.sort_by(f64::total_cmp);
            figures.get(figures.len().saturating_sub(1) * which / 4).copied().unwrap_or(0.0)
        };
        let at = |tensor: &Tensor, place| tensor.get(place).map_or(f64::NAN, Number::to_f64);
        let score = |place| at(&self.scores, place);
        let moved = |place| (at(self.probed.as_ref().unwrap_or(&self.scores), place) - score(place)).abs();
        Rivals {
            size: quartile(1, &|place| score(place).abs()),
            spread: quartile(3, &score) - quartile(1, &score),
            noise: 8.0 * quartile(3, &moved),
        }
    }

    /// Arranges each lane of `actual` so that its scores rank as the golden's do.
    fn reordered(&self, actual: Vec<Number>) -> Vec<Number> {
        let mut lanes = BTreeMap::<_, Vec<_>>::new();
        self.places
            .iter()
            .enumerate()
            .for_each(|(element, (_, first))| lanes.entry(first).or_default().push(element));
        let ranked = |values: &[Number], mut lane: Vec<usize>| {
            let key = |element: usize| {
                let score = if self.has_positions {
                    self.score(element, values[element])
                } else {
                    Some(values[element])
                };
                score.map(Number::to_f64).filter(|key| !key.is_nan()).unwrap_or(f64::NAN)
            };
            lane.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
            lane
        };
        let mut arranged = actual.clone();
        for lane in lanes.into_values() {
            for (to, from) in ranked(&self.golden, lane.clone()).into_iter().zip(ranked(&actual, lane)) {
                arranged[to] = actual[from];
            }
        }
        arranged
    }
}
