//! Errors that one rule explains for the whole tensor.

use super::{Hint, TILE, matrix_height, value};
use crate::compare::judge::Judge;
use crate::compare::sampled;

/// The elements on which a rule is tried.
const SAMPLES: usize = 2048;
/// Fewer elements fit some rule by chance.
const MIN_SAMPLES: usize = 4;
/// A rule fits if it leaves no more than this share of the squared error.
const LEFT_OVER: f64 = 0.05;

/// An element of the body, in the golden's unit.
struct Sample {
    index: usize,
    golden: f64,
    actual: f64,
}

pub(super) fn find(judge: &Judge<'_>) -> Option<Hint> {
    let samples = sample(judge);
    let sum = |term: &dyn Fn(&Sample) -> f64| samples.iter().map(term).sum::<f64>();
    let residue = |predict: &dyn Fn(&Sample) -> f64| sum(&|sample| (sample.actual - predict(sample)).powi(2));
    let error = residue(&|sample| sample.golden);
    let differing = samples.iter().filter(|sample| sample.actual != sample.golden).count();
    if samples.len() < MIN_SAMPLES || differing < 2 || !error.is_finite() {
        return None;
    }
    let (len, unit) = (judge.golden.len(), judge.scale.unit);
    let (height, width) = (matrix_height(judge.golden), judge.columns());
    let moved =
        |source: &dyn Fn(usize) -> usize| residue(&|sample| value(judge.golden, source(sample.index)) / unit);

    let factor = sum(&|sample| sample.actual * sample.golden) / sum(&|sample| sample.golden.powi(2));
    let offset = sum(&|sample| sample.actual - sample.golden) / samples.len() as f64;
    let transposed = |index: usize| {
        let inner = index % (height * width);
        index - inner + inner % height * width + inner / height
    };
    let mut rules = vec![
        (Hint::Scale(factor), residue(&|sample| sample.golden * factor)),
        (Hint::Offset(offset * unit), residue(&|sample| sample.golden + offset)),
        (Hint::Transposed, moved(&transposed)),
    ];
    for places in (1..=TILE).chain([width]).filter(|&places| places <= len / 2) {
        rules.push((Hint::Shifted(places as isize), moved(&|index| (index + len - places) % len)));
        rules.push((Hint::Shifted(-(places as isize)), moved(&|index| (index + places) % len)));
    }
    let fitting = rules.into_iter().filter(|&(_, left)| left < LEFT_OVER * error);
    fitting.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(hint, _)| hint)
}

fn sample(judge: &Judge<'_>) -> Vec<Sample> {
    let (len, scale) = (judge.golden.len(), judge.scale);
    let read = |index| {
        let (golden, actual) = (value(judge.golden, index), value(judge.actual, index));
        let is_body = golden.abs() < scale.mask && actual.is_finite();
        is_body.then(|| Sample { index, golden: golden / scale.unit, actual: actual / scale.unit })
    };
    sampled(len, SAMPLES).filter_map(read).collect()
}
