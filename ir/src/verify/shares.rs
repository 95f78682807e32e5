//! Dividing the ops of a large module between threads.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Fewer ops than this do not pay for a thread.
const OPS_PER_THREAD: usize = 16_384;
/// Every thread walks all ops, so more gain little.
const MOST_THREADS: usize = 4;
/// How many consecutive ops go to one thread.
const STRIPE: usize = 1024;

/// The ops that one thread checks.
#[derive(Clone, Copy)]
pub(super) struct Share {
    index: usize,
    count: usize,
}

impl Share {
    /// The shares of about `ops` ops.
    pub(super) fn all(ops: usize) -> impl Iterator<Item = Self> {
        let count = match ops / OPS_PER_THREAD {
            0 | 1 => 1,
            wanted => thread::available_parallelism().map_or(1, NonZero::get).min(wanted).min(MOST_THREADS),
        };
        (0..count).map(move |index| Self { index, count })
    }

    /// Whether the op at this `place` of a walk belongs to this share.
    #[inline]
    pub(super) fn has(self, place: usize) -> bool {
        place / STRIPE % self.count == self.index
    }
}

/// Calls `work` on all items at once. If the system refuses a thread, the others do its part.
pub(super) fn for_each_at_once<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let (count, queue) = (items.len(), Mutex::new(items.iter_mut()));
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(&take).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..count {
            _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
