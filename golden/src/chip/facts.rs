//! The chips, as tables of facts.

use std::fmt;
use std::str::FromStr;

use ttir_ir::OpRef;
use ttir_ttnn::kinds::Arch;

use super::Fidelity;

/// Every fidelity, from the lowest. Each runs one phase more than the one before.
pub const FIDELITIES: [Fidelity; 4] = [Fidelity::LoFi, Fidelity::HiFi2, Fidelity::HiFi3, Fidelity::HiFi4];

/// A generation of Tenstorrent's chips. All have the same matrix unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chip {
    name: &'static str,
    /// The cores in a row, among which TTNN divides the summed axis of a product.
    pub(super) grid_width: usize,
    /// What TTNN picks for a product of two `f32` operands.
    pub(super) f32_fidelity: Fidelity,
}

impl Chip {
    /// Wormhole B0.
    pub const WORMHOLE: Self = Self { name: "wormhole", grid_width: 8, f32_fidelity: Fidelity::HiFi3 };
    /// Blackhole.
    pub const BLACKHOLE: Self = Self { name: "blackhole", grid_width: 13, f32_fidelity: Fidelity::HiFi4 };
    /// Every chip.
    pub const ALL: [Self; 2] = [Self::WORMHOLE, Self::BLACKHOLE];

    /// The one that the `ttcore.system_desc` of the module around `op` describes.
    pub fn declared_for(op: OpRef<'_>) -> Option<Self> {
        let arch = Arch::declared_for(op)?.case();
        Self::ALL.into_iter().find(|chip| arch.starts_with(chip.name))
    }

    /// The name that `--chip` takes.
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// Which machines give the right values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Choice {
    /// The ideal machine, or any healthy chip.
    #[default]
    Auto,
    /// The machine that rounds each op once.
    Ideal,
    /// This chip alone.
    Only(Chip),
}

impl Choice {
    /// Every choice.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Auto, Self::Ideal].into_iter().chain(Chip::ALL.map(Self::Only))
    }

    /// The name that `--chip` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Ideal => "ideal",
            Self::Only(chip) => chip.name,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|choice| choice.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(Self::name).collect();
            format!("there is no chip `{name}`; choose one of {}", names.join(", "))
        })
    }
}
