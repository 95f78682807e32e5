//! The settings of a comparison of two modules.

use std::num::NonZeroUsize;

/// How two modules are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Against {
    pub(super) results_only: bool,
    pub(super) narrower: bool,
    pub(super) keeps_precision: bool,
    pub(super) draws: Option<NonZeroUsize>,
}

impl Against {
    /// Compares only the results and what is written to arguments. By default, a check that fails also
    /// looks for where the two modules part.
    pub fn results_only() -> Self {
        Self { results_only: true, ..Self::default() }
    }

    /// Whether to judge at the tolerance of the other module's narrowest float type, as for a pass that
    /// puts in approximations.
    pub fn with_narrower(self, narrower: bool) -> Self {
        Self { narrower, ..self }
    }

    /// Whether it is a fault for the other module to round much more, even where no result is lost.
    pub fn keeping_precision(self, keeps_precision: bool) -> Self {
        Self { keeps_precision, ..self }
    }

    /// Sets how many sets of generated arguments are tried. By default 8 are, or 64 of very small ones.
    pub fn with_draws(self, draws: Option<NonZeroUsize>) -> Self {
        Self { draws, ..self }
    }
}
