//! Looks for the setup under which a chip gives a dumped tensor bit for bit.

use super::lone::Lone;
use super::{Chips, names};
use crate::chip::{Effort, FIDELITIES, Fidelity, Guess, Kernel, Plan, Setup, Unit};
use crate::kernel::{MatrixUnit, Spill};
use crate::{EvalError, Tensor};

/// The multiplications that are spent on each setup, before one that fits them is computed whole.
const SCREENING: usize = 1 << 20;
/// No depth or fidelity changes a product by this much.
const HOPELESS: f64 = 0.3;
/// Fewer elements may fit a wrong setting by chance.
const FEWEST_TELLING: usize = 16;

pub(super) enum Found {
    /// A setup that the module allows.
    Possible(Match),
    /// One with a fidelity or an accumulator that neither the module nor the compiler asks for.
    Unasked(Unit),
    /// One with weights in a format that the module does not ask for.
    OtherWeights(Spill),
    /// None. This is the closest that the module allows.
    Nothing(Setup),
}

pub(super) struct Match {
    pub(super) setup: Setup,
    /// The chips that give these bits.
    pub(super) chips: String,
    /// Whether all elements were predicted, and not a sample.
    pub(super) is_whole: bool,
}

/// How a prediction agrees with the dumped tensor, where there is one.
#[derive(Clone, Copy, Default)]
struct Fit {
    predicted: usize,
    is_whole: bool,
    equal: usize,
    /// The equal elements that are not zero.
    telling: usize,
    /// Whether any predicted element is not zero.
    has_signal: bool,
    rel_l2: f64,
}

impl Fit {
    fn of(prediction: &Tensor, actual: &Tensor) -> Self {
        let (mut fit, mut squares) = (Self::default(), [0.0; 2]);
        for (predicted, found) in prediction.to_f64_vec().into_iter().zip(actual.to_f64_vec()) {
            let is_equal = predicted == found || predicted.is_nan() && found.is_nan();
            if is_equal || predicted.is_finite() {
                fit.predicted += 1;
                fit.equal += usize::from(is_equal);
            }
            if predicted.is_finite() && found.is_finite() {
                fit.telling += usize::from(is_equal && found != 0.0);
                squares = [squares[0] + (predicted - found).powi(2), squares[1] + predicted.powi(2)];
            }
        }
        let rel_l2 = (squares[0] / squares[1].max(f64::MIN_POSITIVE)).sqrt();
        Self { is_whole: fit.predicted == actual.len(), has_signal: squares[1] > 0.0, rel_l2, ..fit }
    }

    /// A sample that holds only what an overflow left says nothing.
    fn is_exact(&self) -> bool {
        self.equal == self.predicted && (self.is_whole || self.telling > 0)
    }

    /// Where some elements are damaged, the others tell the setup.
    fn is_better(&self, other: &Self) -> bool {
        let is_mostly_equal = |fit: &Self| 4 * fit.telling > 3 * (fit.predicted - fit.equal + fit.telling);
        match is_mostly_equal(self) || is_mostly_equal(other) {
            true => self.equal > other.equal,
            false => self.rel_l2 < other.rel_l2,
        }
    }
}

struct Search<'a, 'm> {
    lone: &'a Lone<'a, 'm>,
    chips: &'a Chips,
    /// What is computed of each setup at first.
    effort: Effort,
    /// Whether a sample that fits is enough.
    trusts_sample: bool,
    /// Whether a setup has given the sample but not the whole, which is then damaged elsewhere.
    is_spent: bool,
    tried: Vec<Plan>,
    closest: Option<(Setup, Fit)>,
}

impl Lone<'_, '_> {
    /// For a tensor that `is_near_ideal`, only a sample is predicted, and only to learn its chip and its settings.
    pub(super) fn search(&self, is_near_ideal: bool) -> Result<Found, EvalError> {
        let (chips, effort) = (self.chips, Effort::Sample(SCREENING));
        let mut search = Search {
            lone: self,
            chips,
            effort,
            trusts_sample: is_near_ideal,
            is_spent: false,
            tried: Vec::new(),
            closest: None,
        };
        if self.plan.kernel == Kernel::Product && !is_near_ideal {
            let first = search.fit(Setup { effort, ..chips.setups().next().expect("there is a chip") })?;
            // The sample may have met only padding, or rows that a later slice drops.
            search.effort = if first.is_whole || first.has_signal { effort } else { Effort::Whole };
        }
        let with_weights = |setup: Setup| {
            let weight_format = setup.guess.weight_format;
            Guess::for_weights().map(|guess| Setup { guess: Guess { weight_format, ..guess }, ..setup })
        };
        let last = chips.fitted.get().map(Setup::for_other_ops);
        let likeliest = last.into_iter().chain(chips.setups().flat_map(with_weights));
        if let Some(found) = search.first(likeliest, true)? {
            return Ok(Found::Possible(found));
        }
        let (closest, fit) = search.closest.expect("a likely setup was tried");
        let is_dear = search.effort == Effort::Whole || is_near_ideal && self.plan.asked == (None, None);
        if self.plan.kernel != Kernel::Product || fit.rel_l2 > HOPELESS || is_dear {
            return Ok(Found::Nothing(closest));
        }
        let tiles = self.summed().div_ceil(MatrixUnit::TILE);
        let blocked = |setup: Setup| {
            let unit = self.plan_for(setup).unit;
            let units = [unit, Unit { adds_in_memory: !unit.adds_in_memory, ..unit }];
            let depths = (1..=tiles).filter(|&depth| tiles.is_multiple_of(depth));
            let guess = move |unit, depth| Guess { unit: Some(unit), depth: Some(depth), ..closest.guess };
            units.into_iter().flat_map(move |unit| {
                depths.clone().map(move |depth| Setup { guess: guess(unit, depth), ..setup })
            })
        };
        if let Some(found) = search.first(chips.setups().flat_map(blocked), true)? {
            return Ok(Found::Possible(found));
        }
        let closest = search.closest.map_or(closest, |(closest, _)| closest);
        for unit in units(self.plan.asked) {
            let guess = Guess { unit: Some(unit), depth: None, ..closest.guess };
            let setups = chips.chips.iter().map(|&chip| Setup { chip, guess, ..closest });
            if search.first(setups, false)?.is_some() {
                return Ok(Found::Unasked(unit));
            }
        }
        for format in [Spill::Bfp8, Spill::Bfp4, Spill::F32] {
            let marked =
                |setup| Setup { guess: Guess { weight_format: Some(format), ..Guess::default() }, ..setup };
            if search.first(chips.setups().map(marked).flat_map(with_weights), false)?.is_some() {
                return Ok(Found::OtherWeights(format));
            }
        }
        Ok(Found::Nothing(closest))
    }
}

impl Search<'_, '_> {
    /// The first of `setups` that gives the tensor. Unless they `are_possible`, none counts as the closest.
    fn first(
        &mut self,
        setups: impl Iterator<Item = Setup>,
        are_possible: bool,
    ) -> Result<Option<Match>, EvalError> {
        let effort = self.effort;
        for setup in setups.map(|setup| Setup { effort, ..setup }) {
            let plan = self.lone.plan_for(setup);
            if self.is_spent || self.tried.contains(&plan) {
                continue;
            }
            self.tried.push(plan);
            let screened = self.fit(setup)?;
            let is_closest = self.closest.is_none_or(|(_, closest)| screened.is_better(&closest));
            if are_possible && is_closest && (self.chips.is_likely(&setup) || screened.is_exact()) {
                self.closest = Some((setup, screened));
            }
            let is_confirmed = screened.is_whole || self.trusts_sample || !screened.is_exact();
            let fit =
                if is_confirmed { screened } else { self.fit(Setup { effort: Effort::Whole, ..setup })? };
            if fit.is_exact() && (are_possible || fit.telling >= FEWEST_TELLING) {
                return Ok(Some(Match { setup, chips: self.equal_chips(setup)?, is_whole: fit.is_whole }));
            }
            self.is_spent = !is_confirmed && screened.telling >= FEWEST_TELLING;
        }
        Ok(None)
    }

    /// The chips that give the bits that `setup` gives.
    fn equal_chips(&self, setup: Setup) -> Result<String, EvalError> {
        let mut equal = Vec::new();
        for &chip in &self.chips.chips {
            let is_same = chip == setup.chip || self.lone.plan.kernel != Kernel::Product;
            if is_same || self.fit(Setup { chip, ..setup })?.is_exact() {
                equal.push(chip);
            }
        }
        Ok(names(equal.into_iter()))
    }

    fn fit(&self, setup: Setup) -> Result<Fit, EvalError> {
        Ok(Fit::of(&self.lone.on(setup)?, self.lone.actual))
    }
}

/// All settings of the matrix unit. Those that agree with what was `asked` come first.
fn units((fidelity, is_wide): (Option<Fidelity>, Option<bool>)) -> Vec<Unit> {
    let mut units = Vec::new();
    for fidelity in FIDELITIES {
        let flags = [(false, false), (false, true), (true, false), (true, true)];
        units.extend(flags.map(|(is_wide, adds_in_memory)| Unit { fidelity, is_wide, adds_in_memory }));
    }
    units.sort_by_key(|unit| {
        u8::from(fidelity.is_some_and(|it| it != unit.fidelity)) + u8::from(is_wide == Some(!unit.is_wide))
    });
    units
}
