//! What this backend leaves to another.

use ttir_kernels::BackendError;

pub(crate) fn no_f64() -> BackendError {
    BackendError::Unsupported("the GPU does not compute in f64".into())
}

/// For what a later version of the kernel set adds.
pub(crate) fn unknown(what: &str) -> BackendError {
    BackendError::Unsupported(format!("the GPU backend does not know this {what}"))
}
