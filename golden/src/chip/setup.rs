//! A chip, with all that decides its results and that a module does not say.

use std::fmt;

use super::{Chip, Fidelity};
use crate::kernel::Spill;

/// What stands in where an op has no compute config of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Settings {
    /// How many bits of each operand the matrix unit multiplies.
    pub fidelity: Option<Fidelity>,
    /// Whether sums are kept in `f32`, and not in `bf16`.
    pub fp32_acc: Option<bool>,
    /// The level at which TTIR or StableHLO is compiled, from 0 to 2. Without it a run takes 0, and a check tries each.
    pub optimization_level: Option<u8>,
}

/// A chip with its [`Settings`], for [`Rounding::Chip`](crate::Rounding::Chip).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setup {
    pub(crate) chip: Chip,
    pub(crate) settings: Settings,
    pub(crate) guess: Guess,
    pub(crate) effort: Effort,
    pub(crate) jitter: Jitter,
}

/// The settings of the matrix unit for one op.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) fidelity: Fidelity,
    /// Whether the accumulator is `f32`.
    pub(crate) is_wide: bool,
    /// Whether blocks are summed apart and added in memory: TTNN's `packer_l1_acc`.
    pub(crate) adds_in_memory: bool,
}

/// Departures from the likeliest way to run an op, which a check tries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Guess {
    /// Overrules the module too.
    pub(crate) unit: Option<Unit>,
    /// The tiles of the summed axis between two spills.
    pub(crate) depth: Option<usize>,
    /// Whether the compiler transposed a weight before it made block floats of it.
    pub(crate) turns_weights: bool,
    /// Whether the host made a weight `bfp8`, and not the device.
    pub(crate) packs_weights_on_host: bool,
    /// The format of the weight, whatever the module asks for.
    pub(crate) weight_format: Option<Spill>,
}

impl Guess {
    /// Each way to make block floats of a weight.
    pub(crate) fn for_weights() -> [Self; 4] {
        [(false, false), (true, false), (false, true), (true, true)].map(
            |(turns_weights, packs_weights_on_host)| Self {
                turns_weights,
                packs_weights_on_host,
                ..Self::default()
            },
        )
    }
}

/// How much of a product the matrix unit computes. It takes up to twenty times as long as an ideal one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Whole,
    /// About this many multiplications. The other elements are infinite.
    Sample(usize),
    /// The same, but all elements are the ideal ones, times the gain that the sample shows.
    Estimate(usize),
}

/// Which values are moved at random by as much as their prediction may be off, to see what follows from that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Jitter {
    None,
    EstimatedProducts,
    All,
}

impl Chip {
    /// This chip, with `settings` where a module has none.
    pub fn with(self, settings: Settings) -> Setup {
        Setup { chip: self, settings, guess: Guess::default(), effort: Effort::Whole, jitter: Jitter::None }
    }
}

impl Setup {
    /// The same, but large products are only estimated from a sample, which takes about as long as an ideal run.
    /// Their errors are then of the right size, but not the chip's own.
    pub fn estimating(self) -> Self {
        Self { effort: Effort::Estimate(1 << 24), ..self }
    }

    pub(crate) fn at_level(self, level: u8) -> Self {
        Self { settings: Settings { optimization_level: Some(level), ..self.settings }, ..self }
    }

    /// Without the guesses that fit only one product.
    pub(crate) fn for_other_ops(self) -> Self {
        Self { guess: Guess { unit: None, depth: None, ..self.guess }, ..self }
    }

    pub(crate) fn jittering(self, jitter: Jitter) -> Self {
        Self { jitter, ..self }
    }
}

/// Such as `at HiFi4 with f32 accumulation`.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {:?} with {} accumulation", self.fidelity, if self.is_wide { "f32" } else { "bf16" })
    }
}
