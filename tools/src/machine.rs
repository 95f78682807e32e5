//! The machine's memory and threads.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The machine's memory and swap space, where the system tells them cheaply.
pub(crate) fn machine_memory() -> u64 {
    let table = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let kibibytes = |key: &str| {
        table
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse::<u64>().ok())
    };
    kibibytes("MemTotal:").map_or(u64::MAX, |memory| (memory + kibibytes("SwapTotal:").unwrap_or(0)) << 10)
}

/// Lets this thread work in the global pool, so that it need not sleep and wake for every kernel.
/// A pool that exists already serves too.
pub(crate) fn join_global_pool() {
    _ = pool_builder().use_current_thread().build_global();
}

/// A pool with this many threads, or why there is none.
pub(crate) fn thread_pool(threads: NonZeroUsize) -> Result<ThreadPool, String> {
    let pool = pool_builder().num_threads(threads.get()).build();
    pool.map_err(|error| format!("cannot start {threads} threads: {error}"))
}

/// A worker gets as much stack as a main thread has.
fn pool_builder() -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().stack_size(8 << 20)
}
