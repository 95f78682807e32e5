//! Allocation of host memory for tensors.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::Range;

use super::pool::Claim;

const CACHE_LINE: usize = 64;
/// Smaller blocks come from the heap, which recycles them well.
const SMALLEST_CLAIM: usize = 64 << 10;

/// Host memory could not be allocated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cannot allocate {bytes} bytes")]
pub struct OutOfMemory {
    /// The size that was asked for.
    pub bytes: u64,
}

/// Bytes with one owner, which start at a cache line. Large ones reuse the pages of freed tensors.
pub struct Block {
    memory: Memory,
    used: Range<usize>,
}

enum Memory {
    Heap(Vec<u8>),
    Pooled(Claim),
}

impl Block {
    /// `len` bytes with arbitrary values.
    pub(super) fn allocate(len: usize) -> Result<Self, OutOfMemory> {
        let block = match len < SMALLEST_CLAIM {
            true => Self::on_heap(len),
            false => Claim::new(len).map(|claim| Self { memory: Memory::Pooled(claim), used: 0..len }),
        };
        block.ok_or(OutOfMemory { bytes: len as u64 })
    }

    /// `len` bytes with arbitrary values, for sizes so small that a failure ends the process as a `Vec`'s would.
    pub fn scratch(len: usize) -> Self {
        Self::allocate(len).unwrap_or_else(|_| handle_alloc_error(Layout::new::<u8>()))
    }

    fn on_heap(len: usize) -> Option<Self> {
        let mut bytes = Vec::<u8>::new();
        bytes.try_reserve_exact(len + CACHE_LINE).ok()?;
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        bytes.resize(start + len, 0);
        Some(Self { memory: Memory::Heap(bytes), used: start..start + len })
    }

    /// The bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match &self.memory {
            Memory::Heap(bytes) => &bytes[self.used.clone()],
            Memory::Pooled(claim) => &claim.bytes()[self.used.clone()],
        }
    }

    /// The bytes, for writing.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.memory {
            Memory::Heap(bytes) => &mut bytes[self.used.clone()],
            Memory::Pooled(claim) => &mut claim.bytes_mut()[self.used.clone()],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_start_at_a_cache_line() {
        for len in [0, 1, 100, SMALLEST_CLAIM, (2 << 20) + 1] {
            let mut block = Block::allocate(len).unwrap();
            block.bytes_mut().fill(1);
            assert_eq!((block.bytes().as_ptr().addr() % 64, block.bytes().len()), (0, len));
        }
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        for len in [usize::MAX, usize::MAX / 4] {
            assert_eq!(Block::allocate(len).err(), Some(OutOfMemory { bytes: len as u64 }));
        }
    }
}
