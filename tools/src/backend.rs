//! Chooses where goldens are computed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ttir_golden::{Backend, BackendError, Cpu, Reference};
use ttir_wgpu::Gpu;

/// The values of `--backend`. Each is parsed from, and displayed as, its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, and the CPU otherwise.
    #[default]
    Auto,
    /// SIMD kernels on all cores.
    Cpu,
    /// WGSL compute shaders on any adapter, a software one too.
    Gpu,
    /// Each op in `f64` on the CPU, slowly and plainly.
    Reference,
}

/// A name that no [`BackendChoice`] has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no backend '{0}': choose auto, cpu, gpu or reference")]
pub struct UnknownBackend(String);

impl BackendChoice {
    const ALL: [Self; 4] = [Self::Auto, Self::Cpu, Self::Gpu, Self::Reference];

    /// Opens the backend. For `Auto`, an error means that a GPU is there but does not work; a
    /// [`Runner`](crate::Runner) goes on with the CPU then.
    pub fn open(self) -> Result<Arc<dyn Backend>, BackendError> {
        Ok(match self {
            Self::Auto => match Gpu::open_hardware()? {
                Some(gpu) => Arc::new(gpu),
                None => Arc::new(Cpu),
            },
            Self::Cpu => Arc::new(Cpu),
            Self::Gpu => Arc::new(Gpu::open()?),
            Self::Reference => Arc::new(Reference),
        })
    }

    /// Not a `ValueEnum`, which would make clap a part of this crate's API.
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        let values =
            Self::ALL.map(Self::name_and_help).map(|(name, help)| PossibleValue::new(name).help(help));
        PossibleValuesParser::new(values).try_map(|name| name.parse::<Self>())
    }

    fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Auto => ("auto", "A hardware GPU if there is one that works, and the CPU otherwise"),
            Self::Cpu => ("cpu", "SIMD kernels on all cores"),
            Self::Gpu => ("gpu", "WGSL compute shaders on any adapter, a software one too"),
            Self::Reference => ("reference", "Each op in f64 on the CPU, slowly and plainly"),
        }
    }
}

impl FromStr for BackendChoice {
    type Err = UnknownBackend;

    fn from_str(name: &str) -> Result<Self, UnknownBackend> {
        let found = Self::ALL.into_iter().find(|choice| choice.name_and_help().0 == name);
        found.ok_or_else(|| UnknownBackend(name.into()))
    }
}

impl fmt::Display for BackendChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_help().0)
    }
}
