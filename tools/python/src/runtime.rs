//! What computing needs of the process: its backends, its warnings and its signals.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ttir_dialect::Mesh;
use ttir_golden::{Backend, BackendError, Cpu, Evaluator};
use ttir_tools::BackendChoice;

use crate::error::OrRaise;

/// How often a computation looks for a signal, for which it must take the GIL.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static NEXT_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler raised during this thread's computation.
    static INTERRUPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub(crate) fn backend_named(name: &str) -> PyResult<BackendChoice> {
    name.parse::<BackendChoice>().map_err(|unknown| PyValueError::new_err(unknown.to_string()))
}

pub(crate) fn mesh_of([rows, columns]: [usize; 2]) -> PyResult<Mesh> {
    Mesh::new(rows, columns)
        .ok_or_else(|| PyValueError::new_err(format!("a mesh cannot be {rows}x{columns}")))
}

/// Opens a backend once for the process, since looking for a GPU takes longer than most tests.
pub(crate) fn open(choice: BackendChoice, adapter: Option<&str>) -> Result<Arc<dyn Backend>, BackendError> {
    type Request = (BackendChoice, Option<String>);
    static OPENED: Mutex<Vec<(Request, Arc<dyn Backend>)>> = Mutex::new(Vec::new());
    let request = (choice, adapter.map(String::from));
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, backend)) = opened.iter().find(|(known, _)| *known == request) {
        return Ok(backend.clone());
    }
    choice.open_on(adapter).inspect(|backend| opened.push((request, backend.clone())))
}

/// For each of the machine's adapters, best first: whether it is hardware, its maker's PCI id, and its slot.
#[pyfunction]
pub(crate) fn _adapters(py: Python<'_>) -> Vec<(bool, u32, Option<String>)> {
    py.detach(|| {
        ttir_tools::adapters().into_iter().map(|it| (it.hardware, it.vendor, it.pci_bus_id)).collect()
    })
}

/// An evaluator that stops on Ctrl-C while it works inside [`stoppable`].
pub(crate) fn evaluator(py: Python<'_>, backend: &str, adapter: Option<&str>) -> PyResult<Evaluator> {
    let choice = backend_named(backend)?;
    let backend = match py.detach(|| open(choice, adapter)) {
        Err(why) if choice == BackendChoice::Auto && adapter.is_none() => {
            warn(py, &format!("the GPU failed, so goldens are computed on the CPU: {why}"), 1)?;
            Arc::new(Cpu)
        }
        opened => opened.or_raise()?,
    };
    Ok(Evaluator::new(backend).with_interruption(is_interrupted))
}

/// Runs `work` on this thread without the GIL. An exception from a signal's handler stops it before its next op.
///
/// Unlike [`interruptible`](crate::work::interruptible) it starts no thread, so it suits work that is often brief.
pub(crate) fn stoppable<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    NEXT_POLL.set(Some(Instant::now() + POLL_INTERVAL));
    let outcome = py.detach(work);
    INTERRUPTION.take().map_or(Ok(outcome), Err)
}

fn is_interrupted() -> bool {
    if NEXT_POLL.get().is_some_and(|due| Instant::now() >= due) {
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            INTERRUPTION.set(Some(raised));
        }
        NEXT_POLL.set(Some(Instant::now() + POLL_INTERVAL));
    }
    INTERRUPTION.with_borrow(Option::is_some)
}

/// Issues a `UserWarning`, which points `level` Python frames up.
pub(crate) fn warn(py: Python<'_>, message: &str, level: usize) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, py.None(), level)).map(drop)
}
