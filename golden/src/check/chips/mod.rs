//! Judges a dump's values by what a healthy chip gives, where the ideal machine's do not fit.
//!
//! An op whose operands are known is [tried on each chip](lone) by itself. Values behind several ops need another walk,
//! in which a chip computes the replay.

mod envelope;
mod lone;
mod search;
mod specials;

use std::cell::Cell;

use ttir_ir::OpRef;
use ttir_ttnn::kinds::Arch;

pub(super) use self::envelope::within_jitter;
use crate::chip::{Chip, Choice, Settings, Setup, is_lowered};

/// The chips that a walk may hold a dump to, and what it has learnt of them.
#[derive(Clone)]
pub(super) struct Chips {
    chips: Vec<Chip>,
    settings: Settings,
    /// The optimisation levels at which the function may have been compiled.
    levels: Vec<u8>,
    /// Whether the ideal machine's values are right too.
    pub(super) admits_ideal: bool,
    /// The chip that computes the replay, if one does.
    pub(super) replaying: Option<Setup>,
    /// The setup that explained a product last, or else any value.
    pub(super) fitted: Cell<Option<Setup>>,
    /// The products in a row that were within the ideal limits, and that no chip explained better.
    misses: Cell<usize>,
}

/// Products at this level have program configs, and so the lowest fidelity. A chip is taken to have run at it only if
/// it is the one that was given, or if the bits say so.
const HIGHEST_LEVEL: u8 = 2;

impl Chips {
    /// Those of `choice` that may have run `function`. `None` for the ideal machine alone.
    pub(super) fn of(choice: Choice, settings: Settings, function: OpRef<'_>) -> Option<Self> {
        let declared = Arch::declared_for(function).map(Arch::case);
        let mut chips = match choice {
            Choice::Auto => Chip::ALL.to_vec(),
            Choice::Ideal => return None,
            Choice::Only(chip) => vec![chip],
        };
        if let Some(&chip) =
            chips.iter().find(|chip| declared.is_some_and(|arch| arch.starts_with(chip.name())))
        {
            chips = vec![chip];
        }
        let levels = match settings.optimization_level {
            Some(level) => vec![level],
            None if function.walk().any(is_lowered) => vec![0],
            None => (0..=HIGHEST_LEVEL).collect(),
        };
        let admits_ideal = choice == Choice::Auto;
        Some(Self {
            chips,
            settings,
            levels,
            admits_ideal,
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

    fn is_likely(&self, setup: &Setup) -> bool {
        setup.settings.optimization_level != Some(HIGHEST_LEVEL) || self.levels.len() == 1
    }

    /// The setups by which to estimate values that cannot be predicted. The chips differ too little for that.
    pub(super) fn estimates(&self) -> Vec<Setup> {
        let fitted = self.fitted.get().map(|fitted| fitted.chip.with(fitted.settings));
        let chip = fitted.map_or(self.chips[self.chips.len() - 1], |fitted| fitted.chip);
        let others = self.setups().filter(|it| it.chip == chip && self.is_likely(it) && Some(*it) != fitted);
        fitted.into_iter().chain(others).map(Setup::estimating).collect()
    }

    /// Such as `wormhole or blackhole`.
    pub(super) fn names(&self) -> String {
        names(self.chips.iter().copied())
    }
}

fn names(chips: impl Iterator<Item = Chip>) -> String {
    chips.map(Chip::name).collect::<Vec<_>>().join(" or ")
}
