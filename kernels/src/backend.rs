//! The interface between what ops mean and where they run.

use ttir_tensor::{DType, Scalar, Storage};

use crate::kernel::{AttentionSize, Kernel, RowsSize};
use crate::{BackendError, Buffer};

/// Runs [`Kernel`]s. A backend never sees an op.
///
/// Work may be queued: a fault can then surface in a later call, at the latest in
/// [`download`](Self::download) or [`finish`](Self::finish).
///
/// Another crate may implement this trait, and test its work with
/// [`conformance`](crate::kernel::conformance). Every method that is added later will have a default:
/// see [compatibility](crate::kernel#compatibility).
pub trait Backend: Send + Sync {
    /// A short name for messages, such as `cpu`.
    fn name(&self) -> &str;

    /// The narrowest type in which ops compute with floats.
    fn precision(&self) -> Scalar {
        Scalar::F32
    }

    /// Whether kernels and buffers may hold `f64`.
    fn supports_f64(&self) -> bool {
        true
    }

    /// Whether a [`Matmul`](crate::kernel::Matmul) may have a [`unit`](crate::kernel::Matmul::unit).
    fn supports_matrix_unit(&self) -> bool {
        false
    }

    /// Whether a softmax or a norm of this size is to come as one [`Rows`](crate::kernel::Rows) kernel.
    fn supports_rows(&self, _size: RowsSize) -> bool {
        false
    }

    /// Whether an attention of this size is to come as one [`Attention`](crate::kernel::Attention) kernel.
    fn supports_attention(&self, _size: AttentionSize) -> bool {
        false
    }

    /// Makes host elements available to kernels. They are never written to.
    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError>;

    /// Reads a buffer's elements, waiting for the work that makes them.
    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError>;

    /// A buffer that a [`Store`](crate::kernel::Store) is about to fill. Its contents are arbitrary.
    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError>;

    /// Runs a kernel, whose output is never empty, and gives that output.
    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError>;

    /// Waits for all queued work.
    fn finish(&self) -> Result<(), BackendError> {
        Ok(())
    }
}
