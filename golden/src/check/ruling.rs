//! The verdict on one device's tensor, and the finding that the worst device's makes.

use super::ranking::Ranking;
use super::trail::Trail;
use super::{Finding, Site, Verdict};
use crate::compare::{Arithmetic, Comparison, Explanation, Hint, Limits, Metrics, Tolerance};
use crate::{DType, Tensor, TensorError};

/// Two runs that round differently each stray about as far as the one that was measured.
pub(super) const MARGIN: f64 = 3.0;

pub(super) struct Ruling {
    pub(super) verdict: Verdict,
    pub(super) metrics: Metrics,
    limits: Limits,
    /// Set unless the tensor passed.
    pub(super) explanation: Option<Explanation>,
    notes: Vec<String>,
    /// Whether the other side was free to choose these values, so that the goldens must follow it.
    is_free: bool,
    /// The chips whose value it is, if it was not taken for the ideal one.
    chip: Option<String>,
    /// The figures against the ideal machine's value, where `metrics` may be against a chip's.
    pub(super) ideal: Option<Metrics>,
}

/// A value that is judged.
#[derive(Clone)]
pub(super) struct Subject {
    site: Site,
    types: String,
    step: usize,
    span: Vec<Site>,
}

/// Compares tensors of one shape.
pub(super) fn compare<'a>(
    expected: &'a Tensor,
    actual: &'a Tensor,
    tolerance: &Tolerance,
    terms: Option<&'a Tensor>,
) -> Comparison<'a> {
    Comparison::with_terms(expected, actual, tolerance, terms).expect("the shapes were made equal")
}

/// The figures of tensors of one shape, where no limits apply.
pub(super) fn measure(expected: &Tensor, actual: &Tensor) -> Metrics {
    Metrics::between(expected, actual).expect("the shapes were made equal")
}

/// The NaNs and infinities that only one side has.
pub(super) fn oddities(metrics: &Metrics) -> usize {
    metrics.nan_mismatches + metrics.infinity_mismatches
}

/// Whether floats are `found` to stray no further than they may, where `noise` alone has moved them so far.
pub(super) fn is_like_noise(found: &Comparison<'_>, noise: &Comparison<'_>) -> bool {
    let mut pairs = found.overshoot().into_iter().zip(noise.overshoot());
    oddities(found.metrics()) as f64 <= MARGIN * oddities(noise.metrics()) as f64
        && pairs.all(|(found, noise)| found <= (MARGIN * noise).max(1.0))
}

/// `actual` as `dtype`, but with the element of `expected` at each position that `is_excused`.
pub(super) fn patched(
    [expected, actual]: [&Tensor; 2],
    dtype: DType,
    is_excused: impl Fn(usize) -> bool,
) -> Result<Tensor, TensorError> {
    let pairs = expected.values().zip(actual.values()).enumerate();
    Tensor::from_values(
        dtype,
        expected.shape(),
        pairs.map(|(at, pair)| if is_excused(at) { pair.0 } else { pair.1 }),
    )
}

/// Whether a tensor has elements, and all are NaN.
pub(super) fn is_all_nan(tensor: &Tensor) -> bool {
    !tensor.is_empty() && tensor.values().all(|value| value.to_f64().is_nan())
}

impl Ruling {
    pub(super) fn of(comparison: &Comparison<'_>) -> Self {
        let explanation = (!comparison.passed()).then(|| comparison.explain());
        let verdict = if comparison.passed() { Verdict::Passed } else { Verdict::Failed };
        let (metrics, limits) = (comparison.metrics().clone(), *comparison.limits());
        Self {
            verdict,
            metrics,
            limits,
            explanation,
            notes: Vec::new(),
            is_free: false,
            chip: None,
            ideal: None,
        }
    }

    /// A failure that no comparison with a golden shows.
    pub(super) fn without_figures(why: String) -> Self {
        let (metrics, limits) = (Metrics::identical(0), Limits::default());
        Self {
            verdict: Verdict::Failed,
            metrics,
            limits,
            explanation: None,
            notes: vec![why],
            is_free: false,
            chip: None,
            ideal: None,
        }
    }

    /// Overrules the limits, and says `why`.
    pub(super) fn but(mut self, verdict: Verdict, why: impl Into<String>) -> Self {
        self.explanation.take_if(|_| verdict == Verdict::Passed);
        Self { verdict, ..self.noting(why) }
    }

    /// Overrules a failure that noise explains, as `note` says. Only an error that `is_small` and has no form passes.
    pub(super) fn excused(self, is_small: bool, note: String) -> Self {
        match is_small && self.is_formless() {
            true => self.but(Verdict::Passed, note),
            false => self.but(
                Verdict::Inconclusive,
                note + ", which could hide a fault; the values before it would settle it",
            ),
        }
    }

    pub(super) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds a note before the others, of which the last may say what would settle the verdict.
    pub(super) fn noting_first(mut self, note: impl Into<String>) -> Self {
        self.notes.insert(0, note.into());
        self
    }

    /// Says that the value is that of these `chips`, if it passed.
    pub(super) fn fitting(self, chips: String) -> Self {
        Self { chip: (self.verdict == Verdict::Passed).then_some(chips), ..self }
    }

    /// Whether the error has none of the forms that neither rounding nor a tie can give.
    pub(super) fn is_formless(&self) -> bool {
        let has_form =
            |hint: &Hint| matches!(hint, Hint::Scale(_) | Hint::Offset(_) | Hint::Tiles { .. } | Hint::Nans);
        !self.explanation.iter().flat_map(|it| &it.hints).any(has_form)
    }

    /// Keeps the figures against the `ideal` machine's value.
    pub(super) fn beside(self, ideal: Metrics) -> Self {
        Self { ideal: Some(ideal), ..self }
    }

    pub(super) fn freely(self) -> Self {
        Self { is_free: true, ..self }
    }

    /// Rules on picks that differ from the golden's. The figures stay those of the tensor as it was found.
    pub(super) fn on_picks(
        ranking: &Ranking,
        [expected, actual]: [&Tensor; 2],
        tolerance: &Tolerance,
    ) -> Self {
        let found = Self::of(&compare(expected, actual, tolerance, None));
        let mut of_scores = match tolerance.arithmetic {
            Arithmetic::Unrounded => *tolerance,
            _ => tolerance.by(Arithmetic::Approximate),
        };
        of_scores.accumulated = false;
        let rtol = of_scores.limits(ranking.dtype(), ranking.dtype()).rel_l2.unwrap_or(0.0);
        let untied = match ranking.untie(actual, rtol) {
            Ok(untied) => untied,
            Err(why) => return found.noting(why),
        };
        let ruling =
            Self { metrics: found.metrics, ..Self::of(&compare(expected, &untied.tensor, tolerance, None)) };
        match ruling.verdict {
            Verdict::Passed if untied.is_telling => ruling.noting("ties were broken in another way").freely(),
            Verdict::Passed => Self { explanation: found.explanation, ..ruling }.but(
                Verdict::Inconclusive,
                "rounding could make most of the scores tie; the operand of the op that picks would settle it",
            ),
            _ => ruling,
        }
    }

    /// The worst of `rulings` with its device, the first of equally bad ones.
    pub(super) fn worst(rulings: Vec<(usize, Self)>) -> Option<(usize, Self)> {
        rulings.into_iter().rev().max_by_key(|(_, ruling)| (ruling.verdict, ruling.metrics.rel_l2.to_bits()))
    }

    /// The finding, in which nothing has accumulated.
    pub(super) fn about(self, subject: Subject, device: Option<usize>) -> Finding {
        let Self { verdict, metrics, limits, explanation, notes, is_free, chip, ideal } = self;
        let Subject { site, types, step, span } = subject;
        Finding {
            site,
            types,
            result: None,
            device,
            draw: None,
            verdict,
            is_lost: false,
            decides: true,
            accumulated: ideal.unwrap_or_else(|| metrics.clone()),
            isolated: metrics,
            rounding: None,
            chip,
            by_design: None,
            limits,
            ops: span.len(),
            span: if verdict == Verdict::Passed { Vec::new() } else { span },
            fused_through: None,
            notes,
            explanation,
            tensor: None,
            step,
            inherited: 0.0,
            is_free,
            is_replay: false,
        }
    }
}

impl Subject {
    /// Without the ops before it.
    pub(super) fn alone(self) -> Self {
        Self { span: vec![self.site.clone()], ..self }
    }

    pub(super) fn at(trail: &Trail<'_>, step: usize) -> Self {
        let mark = trail.get(step);
        Self {
            site: mark.site.clone(),
            types: mark.types(),
            step,
            span: trail.span(step).into_iter().cloned().collect(),
        }
    }
}
