//! Dividing the ops of a large module between threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Fewer ops than this do not pay for a thread.
const OPS_PER_THREAD: usize = 16_384;
/// Every thread walks all ops, so more gain little.
const MOST_THREADS: usize = 4;
/// How many consecutive ops go to one thread.
const STRIPE: usize = 1024;

/// How many threads check about `ops` ops.
pub(super) fn thread_count(ops: usize) -> usize {
    match ops / OPS_PER_THREAD {
        0 | 1 => 1,
        wanted => thread::available_parallelism().map_or(1, NonZero::get).min(wanted).min(MOST_THREADS),
    }
}

/// Gives each stripe of a walk to the first thread that comes to it.
#[derive(Default)]
pub(super) struct Stripes {
    claimed: AtomicUsize,
}

impl Stripes {
    /// For one thread: whether the op at each place of its walk, asked in order, is its own.
    pub(super) fn share(&self) -> impl FnMut(usize) -> bool {
        let mut is_mine = false;
        move |place| {
            if place.is_multiple_of(STRIPE) {
                is_mine = self.claimed.fetch_max(place + 1, Ordering::Relaxed) <= place;
            }
            is_mine
        }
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
