//! A tensor that is still in its file.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::error::{FileError, Parsed, ensure, fault};
use super::limits;
use super::source::Source;
use crate::tensor::byte_size;
use crate::{DType, Storage, Tensor};

/// A tensor's type and shape, and the way to read its elements.
#[derive(Clone)]
pub(super) struct Lazy {
    pub(super) dtype: DType,
    pub(super) shape: Vec<usize>,
    read: Arc<dyn Fn() -> Parsed<Storage> + Send + Sync>,
}

impl Lazy {
    /// `read` gives the elements in row-major order, little-endian.
    pub(super) fn new(
        dtype: DType,
        shape: &[usize],
        read: impl Fn() -> Parsed<Storage> + Send + Sync + 'static,
    ) -> Parsed<Self> {
        checked_size(dtype, shape)?;
        Ok(Self { dtype, shape: shape.to_vec(), read: Arc::new(read) })
    }

    /// A tensor that lies at `start` just as it does in memory.
    pub(super) fn dense(dtype: DType, shape: &[usize], source: &Source, start: usize) -> Parsed<Self> {
        let data = source.part(start, checked_size(dtype, shape)?)?;
        Self::new(dtype, shape, move || Ok(data.lease()))
    }

    pub(super) fn loaded(tensor: Tensor) -> Parsed<Self> {
        let storage = tensor.storage().clone();
        Self::new(tensor.dtype(), tensor.shape(), move || Ok(storage.clone()))
    }

    pub(super) fn load(&self) -> Parsed<Tensor> {
        Ok(Tensor::new(self.dtype, &self.shape, (self.read)()?)?)
    }
}

/// The bytes of a tensor whose shape comes from a file.
pub(super) fn checked_size(dtype: DType, shape: &[usize]) -> Parsed<usize> {
    check_rank(shape.len())?;
    byte_size(dtype, shape).ok_or_else(|| fault!("the size of shape {shape:?} overflows"))
}

pub(super) fn check_rank(rank: usize) -> Parsed<()> {
    ensure!(rank <= limits::RANK, "rank {rank} is over the limit of {}", limits::RANK);
    Ok(())
}

/// Refuses to make more bytes than the limit out of fewer in the file.
pub(super) fn check_expansion(bytes: u64) -> Parsed<()> {
    let limit = limits::EXPANDED_BYTES;
    ensure!(bytes <= limit, "the data would expand to {bytes} bytes, over the limit of {limit}");
    Ok(())
}

/// A tensor in a file, whose elements are read by [`load`](Self::load). Clones are cheap, and each
/// keeps the file mapped.
#[derive(Clone)]
pub struct StoredTensor {
    pub(super) lazy: Lazy,
    path: Arc<Path>,
    /// What errors call the tensor, after the path.
    pub(super) subject: Arc<str>,
}

impl StoredTensor {
    pub(super) fn new(lazy: Lazy, path: &Arc<Path>, subject: &str) -> Self {
        Self { lazy, path: path.clone(), subject: subject.into() }
    }

    /// The type of the elements.
    pub fn dtype(&self) -> DType {
        self.lazy.dtype
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.lazy.shape
    }

    /// The file that holds the tensor.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The elements. Dense, aligned data is not copied: its pages are read as they are used, and
    /// leave memory when the tensor's last clone is dropped.
    pub fn load(&self) -> Result<Tensor, FileError> {
        self.lazy.load().map_err(|fault| self.error(fault.0))
    }

    pub(super) fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(&self.path, cause).about(&self.subject)
    }
}

impl fmt::Debug for StoredTensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StoredTensor({}{:?} in {})", self.dtype(), self.shape(), self.path.display())
    }
}
