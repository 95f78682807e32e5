//! Judges a dump's values by what a healthy chip gives, where the ideal machine's do not fit.
//!
//! An op whose operands are known is [tried on each chip](lone) by itself. Values behind several ops need another walk,
//! in which a chip computes the replay.

mod envelope;
mod lone;
mod misfit;
mod search;
mod specials;

use std::cell::Cell;

use ttir_ir::OpRef;

pub(super) use self::envelope::within_jitter;
pub(super) use self::misfit::Misfit;
use crate::chip::{Chip, Choice, Guess, Settings, Setup, converts_weights, is_lowered};

/// The chips that a dump may be held to, and what the walks have learnt of them.
pub(super) struct Chips {
    chips: Vec<Chip>,
    settings: Settings,
    /// The optimisation levels at which the function may have been compiled.
    levels: Vec<u8>,
    /// Whether the compiler converts any weight.
    has_weights: bool,
    /// Whether the ideal machine's values are right too.
    pub(super) admits_ideal: bool,
    /// The chip that computes the replay, if one does.
    pub(super) replaying: Option<Setup>,
    /// The setup that explained a product last, or else any value.
    pub(super) fitted: Cell<Option<Setup>>,
    /// The products in a row that were within the ideal limits, and that no chip explained better.
    misses: Cell<usize>,
}

/// Products at this level have program configs, and so the lowest fidelity. A lone op is taken to have run at it only
/// if it is the level that was given, or if the bits say so. A replay tries it last.
const HIGHEST_LEVEL: u8 = 2;

impl Chips {
    /// Those of `choice` that may have run `function`. `None` for the ideal machine alone.
    pub(super) fn of(choice: Choice, settings: Settings, function: OpRef<'_>) -> Option<Self> {
        let mut chips = match choice {
            Choice::Auto => Chip::ALL.to_vec(),
            Choice::Ideal => return None,
            Choice::Only(chip) => vec![chip],
        };
        if let Some(chip) = Chip::declared_for(function).filter(|chip| chips.contains(chip)) {
            chips = vec![chip];
        }
        let levels = match settings.optimization_level {
            Some(level) => vec![level],
            None if function.walk().any(is_lowered) => vec![0],
            None => (0..=HIGHEST_LEVEL).collect(),
        };
        let has_weights = function.module().root().walk().any(converts_weights);
        let admits_ideal = choice == Choice::Auto;
        Some(Self {
            chips,
            settings,
            levels,
            admits_ideal,
            has_weights,
            replaying: None,
            fitted: Cell::new(None),
            misses: Cell::new(0),
        })
    }

    /// Every chip at every level.
    fn setups(&self) -> impl Iterator<Item = Setup> + Clone {
        let at = move |&level| self.chips.iter().map(move |chip| chip.with(self.settings).at_level(level));
        self.levels.iter().flat_map(at)
    }

    /// Whether the dump may still be a chip's. One from another runtime should not pay for a search at each product.
    fn has_hope(&self) -> bool {
        const MOST_MISSES: usize = 4;
        self.misses.get() < MOST_MISSES
    }

    /// Each walk meets the products anew.
    pub(super) fn forget_misses(&self) {
        self.misses.set(0);
    }

    fn is_likely(&self, setup: &Setup) -> bool {
        setup.settings.optimization_level != Some(HIGHEST_LEVEL) || self.levels.len() == 1
    }

    /// One chip at each likely level, for an op in which the chips do not differ.
    fn likely_levels(&self) -> Vec<Setup> {
        self.setups().filter(|setup| setup.chip == self.chips[0] && self.is_likely(setup)).collect()
    }

    /// The setups that may compute a replay, the likeliest first.
    pub(super) fn replays(&self) -> Vec<Setup> {
        let fitted = self.fitted.get().map(|fitted| (fitted.chip, fitted.settings));
        let mut setups: Vec<_> = self.setups().map(Setup::estimating).collect();
        setups.sort_by_key(|setup| Some((setup.chip, setup.settings)) != fitted);
        setups
    }

    /// The ways in which the compiler may have converted weights, the likeliest first.
    pub(super) fn weight_guesses(&self) -> Vec<Guess> {
        let fitted = self.fitted.get().map(|fitted| fitted.for_other_ops().guess);
        let mut guesses =
            if self.has_weights { Guess::for_weights().to_vec() } else { vec![Guess::default()] };
        guesses.sort_by_key(|&guess| Some(guess) != fitted);
        guesses
    }

    /// Such as `wormhole or blackhole`.
    pub(super) fn names(&self) -> String {
        names(self.chips.iter().copied())
    }
}

fn names(chips: impl Iterator<Item = Chip>) -> String {
    chips.map(Chip::name).collect::<Vec<_>>().join(" or ")
}
