//! Chooses where goldens are computed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ttir_golden::profile::{self, Event};
use ttir_golden::{Backend, BackendError, Cpu, Reference};
use ttir_wgpu::{Gpu, find_adapter};

/// The values of `--backend`. Each is parsed from, and displayed as, its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, and the CPU otherwise. A [job](crate::job) takes the GPU only if it is large.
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
        self.open_on(None)
    }

    /// The same, on the GPU that `adapter` [names](ttir_wgpu::find_adapter), in place of the best one.
    pub fn open_on(self, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
        let _span = profile::span(|| Event::new("open", format!("open {self}")));
        Ok(match (self, adapter) {
            (Self::Auto | Self::Gpu, Some(wanted)) => Arc::new(Gpu::on(&find_adapter(wanted)?)?),
            (_, Some(_)) => {
                let why = format!("an adapter is a GPU, so it does not go with the backend '{self}'");
                return Err(BackendError::Unsupported(why));
            }
            (Self::Auto, None) => match Gpu::open_hardware()? {
                Some(gpu) => Arc::new(gpu),
                None => Arc::new(Cpu),
            },
            (Self::Cpu, None) => Arc::new(Cpu),
            (Self::Gpu, None) => Arc::new(Gpu::open()?),
            (Self::Reference, None) => Arc::new(Reference),
        })
    }

    /// The backend that the flags `--backend` and `--adapter` ask for. Without either, it is the `usual` one.
    pub(crate) fn given(backend: Option<Self>, adapter: Option<&str>, usual: Self) -> Self {
        backend.or(adapter.map(|_| Self::Gpu)).unwrap_or(usual)
    }

    /// Not a `ValueEnum`, which would make clap a part of this crate's API.
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        let values =
            Self::ALL.map(Self::name_and_help).map(|(name, help)| PossibleValue::new(name).help(help));
        PossibleValuesParser::new(values).try_map(|name| name.parse::<Self>())
    }

    fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Auto => ("auto", "For a large job, a hardware GPU if one works; otherwise the CPU"),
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
