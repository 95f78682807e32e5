//! The pages behind large tensors.
//!
//! Touching fresh pages costs more than most kernels do. So tensors are cut from a few large regions of
//! huge pages, always at the first place that fits, where the pages have most likely been used before.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use memmap2::{MmapMut, MmapRaw};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The size of a region that tensors share. A larger tensor has one of its own.
const SHARED_REGION: usize = 256 << 20;
/// The most bytes of wholly unused regions that are kept.
const MOST_IDLE: usize = 512 << 20;

/// Whole pages that nothing else uses until this is dropped.
pub(super) struct Claim {
    pages: Arc<MmapRaw>,
    range: Range<usize>,
}

impl Claim {
    /// At least `len` bytes, with arbitrary values.
    pub(super) fn new(len: usize) -> Option<Self> {
        let (pages, range) = pool().take(len.checked_next_multiple_of(PAGE)?)?;
        Some(Self { pages, range })
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: the range lies in an anonymous mapping that `pages` keeps, and no other claim overlaps it.
        unsafe { std::slice::from_raw_parts(self.pages.as_ptr().add(self.range.start), self.range.len()) }
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `bytes`, and `self` is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(self.pages.as_mut_ptr().add(self.range.start), self.range.len())
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        pool().put(&self.pages, self.range.clone());
    }
}

struct Region {
    pages: Arc<MmapRaw>,
    capacity: usize,
    /// In order, and no two touch.
    free: Vec<Range<usize>>,
}

impl Region {
    fn new(capacity: usize) -> Option<Self> {
        let pages = MmapRaw::from(MmapMut::map_anon(capacity.checked_add(HUGE_PAGE)?).ok()?);
        let start = pages.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Where huge pages are refused, small ones serve.
        #[cfg(target_os = "linux")]
        let _ = pages.advise_range(memmap2::Advice::HugePage, start, capacity);
        Some(Self {
            pages: Arc::new(pages),
            capacity,
            free: std::iter::once(start..start + capacity).collect(),
        })
    }

    fn is_idle(&self) -> bool {
        self.free.first().is_some_and(|range| range.len() == self.capacity)
    }

    fn take(&mut self, len: usize) -> Option<(Arc<MmapRaw>, Range<usize>)> {
        // A small tensor must not keep a large region from being released.
        if self.capacity > SHARED_REGION && len < self.capacity / 4 * 3 {
            return None;
        }
        let index = self.free.iter().position(|range| range.len() >= len)?;
        let start = self.free[index].start;
        self.free[index].start += len;
        if self.free[index].is_empty() {
            self.free.remove(index);
        }
        Some((self.pages.clone(), start..start + len))
    }

    fn put(&mut self, range: Range<usize>) {
        self.free.insert(self.free.partition_point(|free| free.start < range.start), range);
        self.free.dedup_by(|next, previous| {
            let touches = previous.end == next.start;
            if touches {
                previous.end = next.end;
            }
            touches
        });
    }
}

/// Regions, oldest first.
struct Pool(Vec<Region>);

fn pool() -> MutexGuard<'static, Pool> {
    static POOL: Mutex<Pool> = Mutex::new(Pool(Vec::new()));
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    fn take(&mut self, len: usize) -> Option<(Arc<MmapRaw>, Range<usize>)> {
        self.0.iter_mut().find_map(|region| region.take(len)).or_else(|| {
            self.keep_idle(0);
            // A limit on address space may leave room for the tensor but not for a shared region.
            self.0.push(Region::new(len.max(SHARED_REGION)).or_else(|| Region::new(len))?);
            self.0.last_mut()?.take(len)
        })
    }

    fn put(&mut self, pages: &Arc<MmapRaw>, range: Range<usize>) {
        let region = self.0.iter_mut().find(|region| Arc::ptr_eq(&region.pages, pages));
        region.expect("a region in use is kept").put(range);
        self.keep_idle(MOST_IDLE);
    }

    /// Releases the idle regions that do not fit in `bytes`.
    fn keep_idle(&mut self, mut bytes: usize) {
        self.0.retain(|region| {
            !region.is_idle() || bytes.checked_sub(region.capacity).inspect(|&left| bytes = left).is_some()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn freed_neighbours_serve_a_tensor_of_another_size() {
        let mut pool = Pool(Vec::new());
        let [a, b, c, d] = [3, 5, 2, 1].map(|size| pool.take(size * MIB).unwrap());
        let start = a.1.start;
        for (pages, range) in [a, c, b] {
            pool.put(&pages, range);
        }
        assert_eq!(pool.take(11 * MIB).unwrap().1.start, d.1.end);
        assert_eq!(pool.take(9 * MIB).unwrap().1, start..start + 9 * MIB);
        assert_eq!(pool.take(MIB).unwrap().1.end, d.1.start);
    }

    #[test]
    fn a_large_region_serves_a_close_fit_and_otherwise_makes_room() {
        let mut pool = Pool(Vec::new());
        for (len, capacity) in [(400, 400), (350, 400), (1, 256), (600, 600)] {
            let (pages, range) = pool.take(len * MIB).unwrap();
            assert_eq!(pool.0.iter().map(|region| region.capacity / MIB).collect::<Vec<_>>(), [capacity]);
            pool.put(&pages, range);
        }
        assert!(pool.0.is_empty());
    }
}
