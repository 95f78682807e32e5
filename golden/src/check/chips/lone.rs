//! The verdict on an op whose operands are known, by what each chip makes of them.

use super::super::Verdict;
use super::super::lineage::Lineage;
use super::super::report::CLEARLY_CLOSER;
use super::super::ruling::{MARGIN, Ruling, compare};
use super::super::side::tensor_on;
use super::search::{Found, Match};
use super::{Chips, within_jitter};
use crate::chip::{Effort, Jitter, Kernel, Plan, Setup, Unit};
use crate::compare::{Arithmetic, Brief, Tolerance};
use crate::{DType, Draw, EvalError, Evaluator, Rounding, Semantics, Tensor};

/// An ideal machine that only sums in another order stays under this error. A lower fidelity does not.
const IDEAL_ERROR: f64 = 0.003;
/// How far the estimate of a softmax or an attention is from the simulator's result, at worst.
const SOFTMAX_MISFIT: f64 = 0.003;
const ATTENTION_MISFIT: f64 = 0.012;

/// One device's tensor of a value that one op computed, and that later ops at most moved.
pub(in crate::check) struct Lone<'a, 'm> {
    pub(super) chips: &'a Chips,
    pub(super) evaluator: &'a Evaluator,
    pub(super) lineage: &'a Lineage<'m>,
    semantics: &'a Semantics,
    /// That of the first setup.
    pub(super) plan: Plan,
    pub(super) device: usize,
    pub(super) tolerance: Tolerance,
    pub(super) ideal: &'a Tensor,
    pub(super) actual: &'a Tensor,
}

impl Chips {
    /// Rules on `actual` as some chip's value, where `ruling` is the verdict by the `ideal` one. `terms` gives the size
    /// of what was added up for each element.
    pub(in crate::check) fn rule_on_lone<'m>(
        &self,
        (evaluator, lineage, device): (&Evaluator, &Lineage<'m>, usize),
        [ideal, actual]: [&Tensor; 2],
        (ruling, tolerance): (Ruling, Tolerance),
        terms: &dyn Fn() -> Result<Option<Tensor>, EvalError>,
    ) -> Result<Ruling, EvalError> {
        let (semantics, first) = (&lineage.recipe.semantics, self.setups().next().expect("there is a chip"));
        let plan = Plan::of(lineage.recipe.op, semantics, first);
        let Some(plan) = plan.filter(|_| ideal.dtype().is_float() && actual.dtype().is_float()) else {
            return Ok(ruling);
        };
        let is_worth_a_search = plan.kernel == Kernel::Product && plan.is_predictable && self.has_hope();
        let is_ideal = !is_worth_a_search || ruling.metrics.rel_l2 <= IDEAL_ERROR;
        if self.admits_ideal && ruling.verdict == Verdict::Passed && is_ideal {
            return Ok(ruling);
        }
        let lone =
            Lone { chips: self, evaluator, lineage, semantics, plan, device, tolerance, ideal, actual };
        let has_failed = ruling.verdict == Verdict::Failed;
        let ruling = match plan.is_predictable {
            true => lone.by_prediction(ruling, terms)?,
            false => lone.by_measurement(ruling, terms()?.as_ref())?,
        };
        if has_failed { lone.with_specials(ruling, terms) } else { Ok(ruling) }
    }
}

impl Lone<'_, '_> {
    fn by_prediction(
        &self,
        ideal: Ruling,
        terms: &dyn Fn() -> Result<Option<Tensor>, EvalError>,
    ) -> Result<Ruling, EvalError> {
        let is_ideal = self.chips.admits_ideal && ideal.verdict == Verdict::Passed;
        match self.search()? {
            Found::Possible(found) => self.by_match(found, terms),
            Found::Unasked(unit) => {
                let (is_refused, note) = self.unasked(unit);
                Ok(match is_ideal && !is_refused {
                    true => ideal.noting(note),
                    false => {
                        ideal.but(if is_refused { Verdict::Failed } else { Verdict::Inconclusive }, note)
                    }
                })
            }
            Found::Nothing(closest) => {
                let mut ruling = self.by_estimate(closest, 0.0, terms()?.as_ref())?;
                let is_strict =
                    self.plan.is_certain && !self.chips.admits_ideal && !self.tolerance.is_custom();
                if is_strict && ruling.verdict != Verdict::Failed {
                    let (whole, exactly) = (Setup { effort: Effort::Whole, ..closest }, Arithmetic::Exact);
                    let tolerance = Tolerance::isolated().by(exactly);
                    ruling = Ruling::of(&compare(&self.on(whole)?, self.actual, &tolerance, None));
                }
                self.chips.misses.set(self.chips.misses.get() + usize::from(is_ideal));
                // A chip's value times a constant may pass for an ideal one.
                let is_scaled = ruling.verdict == Verdict::Failed && !ruling.is_formless();
                Ok(if is_ideal && !is_scaled { ideal } else { self.nearer(ideal, ruling, closest) })
            }
        }
    }

    fn by_match(
        &self,
        Match { setup, chips, fit }: Match,
        terms: &dyn Fn() -> Result<Option<Tensor>, EvalError>,
    ) -> Result<Ruling, EvalError> {
        let plan = self.plan_for(setup);
        let how = if plan.kernel == Kernel::Product { format!(" {}", plan.unit) } else { String::new() };
        if plan.kernel == Kernel::Product || self.chips.fitted.get().is_none() {
            self.chips.fitted.set(Some(setup));
            self.chips.misses.set(0);
        }
        let ruling = match fit.is_whole {
            true => Ruling::of(&compare(self.actual, self.actual, &self.tolerance, None))
                .noting(format!("bit for bit a healthy chip's{how}")),
            false => (self.by_estimate(setup, 0.0, terms()?.as_ref())?).noting(format!(
                "a sample of {} elements is bit for bit a healthy chip's{how}",
                fit.predicted
            )),
        };
        Ok(ruling.fitting(chips))
    }

    /// Whether the module or the user asks for another `unit`, and a sentence that says what was used.
    fn unasked(&self, unit: Unit) -> (bool, String) {
        let asker = match self.chips.settings.fidelity.is_some() || self.chips.settings.fp32_acc.is_some() {
            true => "the module or a flag",
            false => "the module",
        };
        match self.plan.asked {
            (Some(asked), _) if asked != unit.fidelity => {
                (true, format!("computed at {:?}; {asker} asks for {asked:?}", unit.fidelity))
            }
            (_, Some(true)) if !unit.is_wide => {
                (true, format!("computed without f32 accumulation; {asker} asks for it"))
            }
            (_, Some(false)) if unit.is_wide => {
                (true, format!("computed with f32 accumulation; {asker} asks for none"))
            }
            _ => {
                let flags = format!("--fidelity {} --fp32-acc {}", unit.fidelity.case(), unit.is_wide);
                (false, format!("computed {unit}, which is no default; if that was meant, give {flags}"))
            }
        }
    }

    /// For a kernel that is not predicted: by the error that was measured for it, and then by its estimate.
    fn by_measurement(&self, ideal: Ruling, terms: Option<&Tensor>) -> Result<Ruling, EvalError> {
        let setups = self.chips.estimates();
        let errors = || setups.iter().map(|&setup| self.plan_for(setup).error);
        let measured = errors().flatten().reduce(f64::max).filter(|&error| error > 0.0);
        let mut ruling = ideal;
        if let Some(error) = measured.filter(|_| ruling.verdict != Verdict::Passed) {
            let tolerance = self.tolerance.by(Arithmetic::Approximate).measured(error);
            let comparison = compare(self.ideal, self.actual, &tolerance, terms);
            if comparison.passed() {
                let note = format!("a healthy chip is off by up to {} in this op", Brief(error));
                ruling = Ruling::of(&comparison).noting(note);
                self.remember(setups[0]);
            }
        }
        for &setup in setups.iter() {
            if ruling.verdict == Verdict::Passed {
                break;
            }
            let own = match self.plan_for(setup) {
                Plan { kernel: Kernel::Softmax, .. } => SOFTMAX_MISFIT,
                Plan { kernel: Kernel::Attention, .. } => ATTENTION_MISFIT,
                _ => 0.0,
            };
            let estimated = self.by_estimate(setup, own, terms)?;
            // The usual limit around an estimate that is itself 3% low would admit an error of 5%.
            let is_loose = own > 0.0 && estimated.metrics.rel_l2 > MARGIN * own;
            if !(is_loose && estimated.verdict != Verdict::Failed) {
                ruling = self.nearer(ruling, estimated, setup);
            }
        }
        if ruling.verdict == Verdict::Passed {
            ruling = ruling.fitting(self.chips.names());
        }
        let is_known = self.plan.kernel == Kernel::Selection || errors().all(|error| error.is_some());
        Ok(if is_known || self.plan.kernel == Kernel::Product {
            ruling
        } else {
            self.unmeasured(ruling, terms)
        })
    }

    /// A chip may well compute an op in `bf16` whatever its type, so such an error is no proof of a fault.
    fn unmeasured(&self, ruling: Ruling, terms: Option<&Tensor>) -> Ruling {
        let note = "no chip's error was measured for this op with this type and setting";
        let coarse = self.tolerance.by(Arithmetic::Approximate).through(DType::BF16);
        let is_open = ruling.verdict == Verdict::Failed && !self.tolerance.is_custom();
        match is_open && compare(self.ideal, self.actual, &coarse, terms).passed() {
            true => {
                ruling.but(Verdict::Inconclusive, format!("{note}; --chip ideal holds it to the ideal one"))
            }
            false => ruling.noting(note),
        }
    }

    /// By the distance from what `setup` gives, which may be off by `own` beside the error of estimated products.
    fn by_estimate(&self, setup: Setup, own: f64, terms: Option<&Tensor>) -> Result<Ruling, EvalError> {
        let setup = setup.estimating();
        let (estimate, jittered) = (self.on(setup)?, self.on(setup.jittering(Jitter::EstimatedProducts))?);
        Ok(within_jitter([&estimate, &jittered, self.actual], own, self.tolerance, terms))
    }

    /// The better of the verdicts by the `ideal` machine and by the `chip` with `setup`, of those that count.
    fn nearer(&self, ideal: Ruling, chip: Ruling, setup: Setup) -> Ruling {
        let is_closer = chip.metrics.rel_l2 < CLEARLY_CLOSER * ideal.metrics.rel_l2;
        let is_ideal_out =
            ideal.verdict == Verdict::Passed || !self.chips.admits_ideal && self.plan.is_predictable;
        if chip.verdict == Verdict::Passed {
            self.remember(setup);
            chip.noting("close to a healthy chip's").fitting(self.chips.names())
        } else if is_ideal_out || chip.verdict < ideal.verdict || is_closer {
            chip.noting_first(format!("compared with what a healthy {} gives", self.chips.names()))
        } else {
            ideal
        }
    }

    fn remember(&self, setup: Setup) {
        self.chips.fitted.set(self.chips.fitted.get().or(Some(setup)));
    }

    pub(super) fn plan_for(&self, setup: Setup) -> Plan {
        Plan::of(self.lineage.recipe.op, self.semantics, setup).expect("the op runs on a chip")
    }

    /// The number of products in each sum of a product.
    pub(super) fn summed(&self) -> usize {
        let draws = self.semantics.draws.iter().map(|(_, draw)| draw(self.lineage.recipe.op));
        draws
            .filter_map(|draw| if let Draw::Weights(terms) = draw { Some(terms) } else { None })
            .max()
            .unwrap_or(1)
    }

    /// The tensor as the chip of `setup` computes it.
    pub(super) fn on(&self, setup: Setup) -> Result<Tensor, EvalError> {
        let chip = self.evaluator.clone().with_rounding(Rounding::Chip(setup));
        let value = self.lineage.recomputed(&chip, self.evaluator)?.cast(self.ideal.dtype());
        tensor_on(self.evaluator, &value, self.device, self.lineage.recipe.op)
    }
}
