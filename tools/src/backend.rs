//! Chooses where goldens are computed.

use std::sync::Arc;

use ttir_golden::{Backend, BackendError, Cpu, Reference};
use ttir_wgpu::Gpu;

/// The values of `--backend`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, clap::ValueEnum)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, and the CPU otherwise
    #[default]
    Auto,
    /// SIMD kernels on all cores
    Cpu,
    /// WGSL compute shaders on any adapter, a software one too
    Gpu,
    /// Each op in f64 on the CPU, slowly and plainly
    Reference,
}

impl BackendChoice {
    /// Opens the backend. For `Auto`, an error means that a GPU is there but does not work.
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
}

/// The machine's memory and swap space, where the system tells them cheaply.
pub(crate) fn machine_memory() -> u64 {
    let table = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let kibibytes = |key: &str| {
        table
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse::<u64>().ok())
    };
    kibibytes("MemTotal:").map_or(u64::MAX, |memory| (memory + kibibytes("SwapTotal:").unwrap_or(0)) << 10)
}
