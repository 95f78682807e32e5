//! The machine's memory and threads.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The memory that this process can have: the limit of its container, or else the machine's memory and swap space.
pub(crate) fn machine_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| ask_for_memory().unwrap_or(u64::MAX));
    *BYTES
}

fn ask_for_memory() -> Option<u64> {
    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    // The system's own `cgroup_limits` would miss a limit below the root, such as a batch job's.
    let only_listed = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, only_listed);
    let container = system.process(us).and_then(|us| us.cgroup_limits()).map(|limits| limits.total_memory);
    container.or(Some(system.total_memory() + system.total_swap())).filter(|&bytes| bytes > 0)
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
