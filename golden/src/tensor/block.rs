//! Allocation of host memory for tensors.
//!
//! Touching fresh pages costs more than most kernels do, so large blocks are mapped in huge pages
//! and are used again once freed.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;

use crate::BackendError;

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;
/// Smaller blocks come from the heap, which recycles them well.
const SMALLEST_MAPPING: usize = 64 << 10;

/// Owned bytes that start at a cache line.
pub(super) struct Block {
    memory: Memory,
    used: Range<usize>,
}

enum Memory {
    Heap(Vec<u8>),
    Mapped(Mapping),
}

impl Block {
    /// `len` bytes with arbitrary values.
    pub(super) fn allocate(len: usize) -> Result<Self, BackendError> {
        let block = if len < SMALLEST_MAPPING { Self::on_heap(len) } else { Self::mapped(len) };
        block.ok_or(BackendError::OutOfMemory { bytes: len as u64 })
    }

    fn on_heap(len: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len + CACHE_LINE).ok()?;
        let start = padding(&bytes, CACHE_LINE);
        bytes.resize(start + len, 0);
        Some(Self { memory: Memory::Heap(bytes), used: start..start + len })
    }

    fn mapped(len: usize) -> Option<Self> {
        let recycled = pool().take(len);
        let mapping = recycled.or_else(|| Mapping::new(len)).or_else(|| {
            pool().shrink_to(0);
            Mapping::new(len)
        })?;
        Some(Self { used: mapping.start..mapping.start + len, memory: Memory::Mapped(mapping) })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match &self.memory {
            Memory::Heap(bytes) => &bytes[self.used.clone()],
            Memory::Mapped(mapping) => &mapping.pages[self.used.clone()],
        }
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.memory {
            Memory::Heap(bytes) => &mut bytes[self.used.clone()],
            Memory::Mapped(mapping) => &mut mapping.pages[self.used.clone()],
        }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if let Memory::Mapped(mapping) = std::mem::replace(&mut self.memory, Memory::Heap(Vec::new())) {
            pool().put(mapping);
        }
    }
}

/// The bytes from the start of `bytes` to the next multiple of `alignment`.
fn padding(bytes: &[u8], alignment: usize) -> usize {
    bytes.as_ptr().addr().wrapping_neg() % alignment
}

/// Pages from the system, of which `capacity` bytes from `start` on are ever touched.
struct Mapping {
    pages: MmapMut,
    start: usize,
    capacity: usize,
}

impl Mapping {
    fn new(capacity: usize) -> Option<Self> {
        if capacity < HUGE_PAGE {
            return Some(Self { pages: MmapMut::map_anon(capacity).ok()?, start: 0, capacity });
        }
        let pages = MmapMut::map_anon(capacity.checked_add(HUGE_PAGE)?).ok()?;
        let start = padding(&pages, HUGE_PAGE);
        // Only whole huge pages, so that none is part empty. Where they are refused, small ones serve.
        #[cfg(target_os = "linux")]
        let _ = pages.advise_range(memmap2::Advice::HugePage, start, capacity - capacity % HUGE_PAGE);
        Some(Self { pages, start, capacity })
    }
}

/// Freed mappings, oldest first.
struct Pool(Vec<Mapping>);

fn pool() -> MutexGuard<'static, Pool> {
    static POOL: Mutex<Pool> = Mutex::new(Pool(Vec::new()));
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    const MOST_BYTES: usize = 512 << 20;
    const MOST_MAPPINGS: usize = 64;
    /// The most that idle mappings add to the peak of memory in use.
    const SLACK: usize = 16 << 20;

    fn bytes(&self) -> usize {
        self.0.iter().map(|mapping| mapping.capacity).sum()
    }

    /// The latest of the closest fits. If none is close, releases as much as the caller is about to map.
    fn take(&mut self, len: usize) -> Option<Mapping> {
        let close = len..=len.saturating_add(len / 4);
        let fits = (0..self.0.len()).rev().filter(|&index| close.contains(&self.0[index].capacity));
        let best = fits.min_by_key(|&index| self.0[index].capacity);
        if best.is_none() {
            self.shrink_to(self.bytes().saturating_sub(len).max(Self::SLACK));
        }
        best.map(|index| self.0.remove(index))
    }

    fn put(&mut self, mapping: Mapping) {
        if mapping.capacity <= Self::MOST_BYTES {
            self.0.push(mapping);
            self.shrink_to(Self::MOST_BYTES);
        }
    }

    fn shrink_to(&mut self, bytes: usize) {
        while self.0.len() > Self::MOST_MAPPINGS || self.bytes() > bytes {
            self.0.remove(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_start_at_a_cache_line() {
        for len in [0, 1, 100, SMALLEST_MAPPING, HUGE_PAGE + 1] {
            let mut block = Block::allocate(len).unwrap();
            block.bytes_mut().fill(1);
            assert_eq!((block.bytes().as_ptr().addr() % 64, block.bytes().len()), (0, len));
        }
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        for len in [usize::MAX, usize::MAX / 4] {
            assert_eq!(Block::allocate(len).err(), Some(BackendError::OutOfMemory { bytes: len as u64 }));
        }
    }

    #[test]
    fn the_pool_gives_a_close_fit_and_otherwise_makes_room() {
        let mut pool = Pool(Vec::new());
        for mebibytes in [40, 30, 9, 8] {
            pool.put(Mapping::new(mebibytes << 20).unwrap());
        }
        assert_eq!(pool.take((8 << 20) - 5).map(|mapping| mapping.capacity), Some(8 << 20));
        assert!(pool.take(20 << 20).is_none());
        assert_eq!(pool.bytes(), 39 << 20);
    }
}
