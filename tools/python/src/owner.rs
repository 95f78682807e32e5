//! Who holds a module: Python's handles share it, and take turns.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use pyo3::prelude::*;
use ttir_builder::Builder;
use ttir_ir::Module;

use crate::error::{error, shielded};
use crate::source::Source;

/// How long a thread sleeps before it asks again for a module that is in use.
const RETRY_INTERVAL: Duration = Duration::from_micros(200);

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs a Python callback. It may not wait for a module, whose holder may be waiting for the callback.
pub(crate) fn without_waiting<T>(callback: impl FnOnce() -> T) -> T {
    let outer = IS_IN_CALLBACK.replace(true);
    let outcome = callback();
    IS_IN_CALLBACK.set(outer);
    outcome
}

pub(crate) fn is_in_callback() -> bool {
    IS_IN_CALLBACK.get()
}

/// A number that no other running thread has, and that is not 0.
fn this_thread() -> usize {
    IS_IN_CALLBACK.with(|cell| std::ptr::from_ref(cell).addr())
}

/// A module, alone or inside its builder.
pub(crate) enum Content {
    /// Copied on write, so that long work reads it without the lock.
    Module(Arc<Module>),
    Builder(Box<Builder>),
}

impl Content {
    pub(crate) fn module(&self) -> &Module {
        match self {
            Self::Module(module) => module,
            Self::Builder(builder) => builder.module(),
        }
    }

    /// A builder's goldens would not follow an edit, so its module takes none.
    pub(crate) fn editable(&mut self) -> PyResult<&mut Arc<Module>> {
        match self {
            Self::Module(module) => Ok(module),
            Self::Builder(_) => Err(error(
                "this module belongs to a Builder, and is read-only; edit the one that finish() returns",
            )),
        }
    }
}

/// The shared holder of a module.
///
/// Another thread waits for its turn, without the GIL. The thread whose turn it is gets an exception if
/// it asks again, as from a callback. So a turn may call Python, and may release the GIL.
pub(crate) struct Owner {
    content: Mutex<Content>,
    /// The thread whose turn it is, or 0.
    holder: AtomicUsize,
    source: Option<Arc<Source>>,
    /// The dialect that a builder was told to use for Python's operators.
    pub(crate) dialect: OnceLock<&'static str>,
}

impl Owner {
    /// `source` is the text that the module's positions lie in.
    pub(crate) fn new(content: Content, source: Option<Arc<Source>>) -> Arc<Self> {
        Arc::new(Self {
            content: Mutex::new(content),
            holder: AtomicUsize::new(0),
            source,
            dialect: OnceLock::new(),
        })
    }

    /// The text that diagnostics show.
    pub(crate) fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// The same, for the owner of a copy.
    pub(crate) fn shared_source(&self) -> Option<Arc<Source>> {
        self.source.clone()
    }

    /// Takes a turn.
    pub(crate) fn with<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Content) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut content = self.lock(py)?;
        self.holder.store(this_thread(), Ordering::Relaxed);
        let outcome = shielded(|| work(&mut content));
        self.holder.store(0, Ordering::Relaxed);
        outcome
    }

    /// Takes a turn to read the module.
    pub(crate) fn read<T>(&self, py: Python<'_>, work: impl FnOnce(&Module) -> PyResult<T>) -> PyResult<T> {
        self.with(py, |content| work(content.module()))
    }

    /// Takes a turn to change a module that stands alone.
    pub(crate) fn edit<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Module) -> PyResult<T>,
    ) -> PyResult<T> {
        self.with(py, |content| work(Arc::make_mut(content.editable()?)))
    }

    /// The module as it is now, which may not verify. That of a builder is copied.
    pub(crate) fn snapshot(&self, py: Python<'_>) -> PyResult<Arc<Module>> {
        self.with(py, |content| match content {
            Content::Module(module) => Ok(module.clone()),
            Content::Builder(builder) => Ok(Arc::new(builder.module().clone())),
        })
    }

    /// Refuses a handle of another module. `what` names its class.
    pub(crate) fn ensure_is(&self, other: &Self, what: &str) -> PyResult<()> {
        if std::ptr::eq(self, other) {
            Ok(())
        } else {
            Err(error(format_args!("the {what} belongs to another module")))
        }
    }

    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, Content>> {
        loop {
            match self.content.try_lock() {
                Ok(content) => return Ok(content),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {}
            }
            if is_in_callback() || self.holder.load(Ordering::Relaxed) == this_thread() {
                return Err(error(
                    "the module is busy: a callback cannot use a module that is being worked on",
                ));
            }
            py.detach(|| std::thread::sleep(RETRY_INTERVAL));
            py.check_signals()?;
        }
    }
}

/// Owners are equal only to themselves, which lets handles derive their comparisons.
impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::hash::Hash for Owner {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}
