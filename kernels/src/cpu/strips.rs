//! Runs a vector loop a strip at a time, and prefetches a little of the next block between strips.
//!
//! The processor's own prefetching stops while loops work in registers. Asking for a whole block at
//! once would only stall, since few lines can be under way.

use std::ops::Range;

use super::ahead::Ahead;
use super::level::Level;

/// The elements that a loop handles between two prefetches.
pub(super) const STRIP: usize = 256;

/// How one loop runs.
pub(super) struct Strips<'a> {
    pub(super) level: Level,
    pub(super) ahead: &'a mut [Ahead],
}

impl Strips<'_> {
    /// For a loop that has nothing to prefetch.
    pub(super) fn plain(level: Level) -> Self {
        Self { level, ahead: &mut [] }
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) {
        for ahead in &mut *self.ahead {
            ahead.fetch();
        }
    }

    /// Calls `work` with each strip of `elements`.
    #[inline(always)]
    pub(super) fn visit(&mut self, elements: Range<usize>, mut work: impl FnMut(Range<usize>)) {
        let (mut start, strip) = (elements.start, if self.ahead.is_empty() { elements.len() } else { STRIP });
        while start < elements.end {
            self.fetch();
            let end = elements.end.min(start + strip);
            work(start..end);
            start = end;
        }
    }

    /// Calls `work`, compiled for the level, with each strip of `len` elements.
    #[inline(always)]
    pub(super) fn run(&mut self, len: usize, work: impl FnMut(Range<usize>)) {
        self.level.run(
            #[inline(always)]
            move || self.visit(0..len, work),
        );
    }
}
