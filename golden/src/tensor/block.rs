//! Allocation of host memory for tensors.

use crate::BackendError;

/// Owned bytes, aligned for every element type.
pub(super) struct Block {
    words: Vec<u64>,
    len: usize,
}

impl Block {
    /// `len` bytes with arbitrary values.
    pub(super) fn allocate(len: usize) -> Result<Self, BackendError> {
        let words = bytemuck::try_zeroed_vec(len.div_ceil(8))
            .map_err(|()| BackendError::OutOfMemory { bytes: len as u64 })?;
        Ok(Self { words, len })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}
