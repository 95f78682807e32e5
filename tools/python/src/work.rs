//! Long work that releases the GIL and stops on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::error::{error, shielded};
use crate::owner::{is_in_callback, without_waiting};

/// How often the waiting thread looks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What a program's main thread usually has, and so what the libraries' limits are made for.
pub(crate) const STACK_SIZE: usize = 8 << 20;

/// Tells a job that nobody waits for it any more.
#[derive(Clone, Default)]
pub(crate) struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Fails once the job has been abandoned.
    pub(crate) fn check(&self) -> PyResult<()> {
        if self.0.load(Ordering::Relaxed) { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
    }
}

/// Runs `job` on a thread of its own, and waits for it without the GIL.
///
/// An exception from a signal handler ends the wait at once. The job then runs on to its next check of
/// the [`Cancellation`], so it must work on its own data.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Cancellation) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (cancellation, is_nested) = (Cancellation::default(), is_in_callback());
    let (sender, mut receiver) = mpsc::channel();
    let for_job = cancellation.clone();
    thread::Builder::new().name("ttir".into()).stack_size(STACK_SIZE).spawn(move || {
        let run = || shielded(|| job(&for_job));
        _ = sender.send(if is_nested { without_waiting(run) } else { run() });
    })?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL_INTERVAL)) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => return Err(error("internal error: a job vanished")),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancellation.0.store(true, Ordering::Relaxed))?;
            }
        }
    }
}
