//! What can go wrong in a backend.

use ttir_tensor::OutOfMemory;

/// Why a backend could not run a kernel.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// An allocation failed.
    #[error("cannot allocate {bytes} bytes")]
    OutOfMemory {
        /// The size that was asked for.
        bytes: u64,
    },
    /// A limit on memory would be passed.
    #[error("it needs {needed} bytes of memory at once, but the limit is {limit}")]
    OverBudget {
        /// The bytes that would be in use.
        needed: u64,
        /// The most bytes that may be.
        limit: u64,
    },
    /// A tensor that was to be loaded when first needed could not be.
    #[error("{0}")]
    Input(String),
    /// This backend cannot do the job, though another may.
    #[error("{0}")]
    Unsupported(String),
    /// The device is missing, was lost, or reported a fault.
    #[error("{0}")]
    Device(String),
    /// The job was asked to stop.
    #[error("it was interrupted")]
    Interrupted,
}

impl From<OutOfMemory> for BackendError {
    fn from(OutOfMemory { bytes }: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
    }
}
