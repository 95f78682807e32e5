//! Elements in a backend's memory.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use ttir_tensor::{DType, Storage};

use crate::BackendError;

/// A flat array of elements in a backend's memory. Clones share it; the last one frees it.
#[derive(Clone)]
pub struct Buffer {
    dtype: DType,
    len: usize,
    memory: Arc<dyn Any + Send + Sync>,
}

impl Buffer {
    /// Wraps a backend's own handle on `len` elements.
    pub fn new(dtype: DType, len: usize, memory: impl Any + Send + Sync) -> Self {
        Self { dtype, len, memory: Arc::new(memory) }
    }

    /// The type of the elements.
    #[inline]
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The backend's handle, or an error if another backend made this buffer.
    pub fn memory<M: Any>(&self) -> Result<&M, BackendError> {
        self.memory
            .downcast_ref()
            .ok_or_else(|| BackendError::Unsupported("the buffer belongs to another backend".into()))
    }

    /// The backend's handle, if no clone shares it. A kernel copies a shared target before writing.
    pub fn unique_memory<M: Any>(&mut self) -> Option<&mut M> {
        Arc::get_mut(&mut self.memory)?.downcast_mut()
    }

    /// Whether both are the same memory.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.memory, &other.memory)
    }

    /// A buffer of a backend that computes in host memory.
    pub(crate) fn on_host(dtype: DType, elements: Storage) -> Self {
        Self::new(dtype, elements.bytes().len() / dtype.size(), elements)
    }

    /// The elements of a host buffer, still shared only if another owner could see a write.
    pub(crate) fn into_host(mut self) -> Result<Storage, BackendError> {
        match self.unique_memory::<Storage>() {
            Some(elements) => Ok(std::mem::take(elements)),
            None => self.memory::<Storage>().cloned(),
        }
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buffer({} x {})", self.len, self.dtype)
    }
}
