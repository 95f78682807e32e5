//! What can go wrong while computing.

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
    /// This backend cannot do the job, though another may.
    #[error("{0}")]
    Unsupported(String),
    /// The device is missing, was lost, or reported a fault.
    #[error("{0}")]
    Device(String),
}
