//! The verdict on an op whose operands are known, by what each chip makes of them.

use super::super::Verdict;
use super::super::lineage::Lineage;
use super::super::report::CLEARLY_CLOSER;
use super::super::ruling::{MARGIN, Ruling, compare};
use super::super::side::tensor_on;
use super::Chips;
use super::search::{Found, Match};
use crate::chip::{Effort, Kernel, Plan, Setup, Unit};
use crate::compare::{Arithmetic, Brief, Tolerance};
use crate::kernel::Spill;
use crate::{DType, Draw, EvalError, Evaluator, Rounding, Semantics, Tensor};

/// No chip's product is this close to the ideal one, unless it has the same bits.
const LEAST_CHIP_ERROR: f64 = 2e-4;
/// One that is closer than this is as good as the ideal one, but may still be of a setting that nobody asked for.
const NEAR_IDEAL_ERROR: f64 = 0.003;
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
        let is_ideal = !is_worth_a_search || ruling.metrics.rel_l2 <= LEAST_CHIP_ERROR;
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
        let is_near_ideal = is_ideal && ideal.metrics.rel_l2 <= NEAR_IDEAL_ERROR;
        let (is_refused, note) = match self.search(is_near_ideal)? {
            Found::Possible(found) => return Ok(self.by_match(found, ideal)),
            Found::Nothing(closest) => {
                self.chips.misses.set(self.chips.misses.get() + usize::from(is_ideal));
                return if is_near_ideal {
                    Ok(ideal)
                } else {
                    self.by_closest(closest, ideal, terms()?.as_ref())
                };
            }
            Found::Unasked(unit) => self.unasked(unit),
            Found::OtherWeights(format) => self.other_weights(format),
        };
        Ok(match is_refused {
            true => ideal.but(Verdict::Failed, note),
            false if is_ideal => ideal.noting(note),
            false => ideal.but(Verdict::Inconclusive, note),
        })
    }

    fn by_match(&self, Match { setup, chips, is_whole }: Match, ideal: Ruling) -> Ruling {
        let plan = self.plan_for(setup);
        let how = if plan.kernel == Kernel::Product { format!(" {}", plan.unit) } else { String::new() };
        if plan.kernel == Kernel::Product || self.chips.fitted.get().is_none() {
            self.chips.fitted.set(Some(setup));
            self.chips.misses.set(0);
        }
        let (ruling, part) = match is_whole {
            true => (Ruling::of(&compare(self.actual, self.actual, &self.tolerance, None)), ""),
            false => (ideal, "a sample is "),
        };
        ruling.noting(format!("{part}bit for bit a healthy chip's{how}")).fitting(chips)
    }

    /// For a tensor that no setup gives.
    fn by_closest(&self, closest: Setup, ideal: Ruling, terms: Option<&Tensor>) -> Result<Ruling, EvalError> {
        let predicted = self.on(Setup { effort: Effort::Whole, ..closest })?;
        let mut chip = Ruling::of(&compare(&predicted, self.actual, &self.tolerance, terms));
        let is_strict = self.plan.is_certain && !self.chips.admits_ideal && !self.tolerance.is_custom();
        if is_strict && chip.verdict == Verdict::Passed {
            chip = Ruling::of(&compare(
                &predicted,
                self.actual,
                &Tolerance::isolated().by(Arithmetic::Exact),
                None,
            ));
        }
        // A chip's value that is damaged in part, or scaled, may pass for an ideal one.
        let is_damaged = chip.verdict == Verdict::Failed
            && (!chip.is_formless() || chip.metrics.rel_l2 < CLEARLY_CLOSER * ideal.metrics.rel_l2);
        let is_ideal = self.chips.admits_ideal && ideal.verdict == Verdict::Passed;
        Ok(if is_ideal && !is_damaged { ideal } else { self.nearer(ideal, chip, closest) })
    }

    /// Whether the module asks for another `format` of the weight, and a sentence that says what was used.
    fn other_weights(&self, format: Spill) -> (bool, String) {
        let name = |format| match format {
            Spill::Bfp8 => "bfp_bf8",
            Spill::Bfp4 => "bfp_bf4",
            Spill::BF16 => "bf16",
            _ => "unconverted",
        };
        let used = format!("computed with {} weights", name(format));
        match self.plan.weight_format() {
            Some(asked) => (true, format!("{used}; the module asks for {}", name(asked))),
            None => (false, format!("{used}; if that was meant, mark the weight with ttcore.weight_dtype")),
        }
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
        let setups = self.chips.likely_levels();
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

    /// By the distance from what `setup` gives, which may be off by `own`.
    fn by_estimate(&self, setup: Setup, own: f64, terms: Option<&Tensor>) -> Result<Ruling, EvalError> {
        let estimate = self.on(Setup { effort: Effort::Whole, ..setup })?;
        Ok(Ruling::of(&compare(&estimate, self.actual, &self.tolerance.measured(own), terms)))
    }

    /// The better of the verdicts by the `ideal` machine and by the `chip` with `setup`, of those that count.
    fn nearer(&self, ideal: Ruling, chip: Ruling, setup: Setup) -> Ruling {
        let is_closer = chip.metrics.rel_l2 < CLEARLY_CLOSER * ideal.metrics.rel_l2;
        let is_ideal_out =
            ideal.verdict == Verdict::Passed || !self.chips.admits_ideal && self.plan.is_predictable;
        // Such as the ideal value times a constant, which is near a chip's by chance.
        let is_ideal_damaged = !ideal.is_formless() && chip.metrics.rel_l2 > ideal.metrics.rel_l2 / 4.0;
        if chip.verdict == Verdict::Passed && is_ideal_damaged {
            ideal
        } else if chip.verdict == Verdict::Passed {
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
        let is_local = self.lineage.moves.is_empty()
            && !matches!(self.plan.kernel, Kernel::Move | Kernel::Other | Kernel::Selection);
        let value = self.lineage.recomputed(&chip, self.evaluator, is_local.then_some(self.device))?;
        let value = value.cast(self.ideal.dtype());
        tensor_on(self.evaluator, &value, self.device, self.lineage.recipe.op)
    }
}
