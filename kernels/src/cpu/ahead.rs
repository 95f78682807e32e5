//! Prefetching, spread over the arithmetic that comes before the memory is needed.

/// The bytes that are fetched at once.
pub(super) const CACHE_LINE: usize = 64;

/// Memory that will soon be used: runs of bytes, evenly spaced. It may lie anywhere, as it is never read.
#[derive(Clone, Copy, Default)]
pub(super) struct Ahead {
    /// The address of the next line to fetch, and the lines from there to the end of its run.
    next: usize,
    left_in_run: usize,
    run_lines: usize,
    /// The bytes from the end of a run to the start of the next.
    gap: isize,
    lines_left: usize,
    lines_each: usize,
}

impl Ahead {
    #[inline]
    pub(super) fn new(first: *const u8, runs: usize, run_bytes: usize, stride: isize) -> Self {
        let next = first.expose_provenance();
        let (runs, run_bytes) =
            if stride == run_bytes as isize { (1, runs * run_bytes) } else { (runs, run_bytes) };
        let run_lines = (run_bytes + next % CACHE_LINE).div_ceil(CACHE_LINE);
        let gap = stride.wrapping_sub_unsigned(run_lines * CACHE_LINE);
        Self { next, left_in_run: run_lines, run_lines, gap, lines_left: runs * run_lines, lines_each: 0 }
    }

    /// Paces the fetching so that `calls` calls of [`fetch`](Self::fetch) complete it.
    #[inline]
    pub(super) fn over(self, calls: usize) -> Self {
        Self { lines_each: self.lines_left.div_ceil(calls), ..self }
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) {
        let mut due = self.lines_each.min(self.lines_left);
        while due > 0 {
            let (first, lines) = (self.next, due.min(self.left_in_run));
            for line in 0..lines {
                prefetch(std::ptr::with_exposed_provenance(first.wrapping_add(line * CACHE_LINE)));
            }
            (due, self.lines_left, self.left_in_run) =
                (due - lines, self.lines_left - lines, self.left_in_run - lines);
            self.next = first.wrapping_add(lines * CACHE_LINE);
            if self.left_in_run == 0 {
                (self.next, self.left_in_run) = (self.next.wrapping_add_signed(self.gap), self.run_lines);
            }
        }
    }
}

/// Asks for the cache line at `address`, which may be any address, to be brought near.
#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
