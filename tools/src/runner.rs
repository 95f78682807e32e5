//! Runs a job again on the CPU when the GPU fails it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use ttir_golden::kernel::{AttentionSize, Kernel, RowsSize};
use ttir_golden::{Backend, BackendError, Buffer, Cpu, DType, Scalar, Storage};

use crate::BackendChoice;

/// An open backend, with or without the CPU to fall back on.
///
/// A lost device takes its values with it, so what falls back is a whole job. The [crate's
/// example](crate) runs one.
#[derive(Clone)]
pub struct Runner(Plan);

#[derive(Clone)]
enum Plan {
    Only(Arc<dyn Backend>),
    /// The backend to try before the CPU, or why it did not open.
    First(Result<Arc<dyn Backend>, BackendError>),
}

impl Runner {
    /// Opens a backend. Only `Auto` falls back, and it always opens.
    pub fn open(choice: BackendChoice) -> Result<Self, BackendError> {
        Self::over(choice, choice.open())
    }

    /// As [`open`](Self::open), where `opened` is what came of opening `choice`.
    pub(crate) fn over(
        choice: BackendChoice,
        opened: Result<Arc<dyn Backend>, BackendError>,
    ) -> Result<Self, BackendError> {
        match opened {
            Ok(backend) if backend.name() == Cpu.name() => Ok(Self::new(backend)),
            opened if choice == BackendChoice::Auto => Ok(Self(Plan::First(opened))),
            opened => opened.map(Self::new),
        }
    }

    /// Runs jobs on `backend` alone.
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        Self(Plan::Only(backend))
    }

    /// Runs jobs on `backend`, and on the CPU those that it fails.
    pub fn with_fallback(backend: Arc<dyn Backend>) -> Self {
        Self(Plan::First(Ok(backend)))
    }

    /// Gives `job` the backend. If that fails a call and there is a fallback, the outcome is dropped,
    /// `notify` gets a sentence that says why, and `job` runs again with the CPU.
    ///
    /// So a job should leave what cannot be undone, such as committing a file, to its caller.
    pub fn run<T>(&self, mut job: impl FnMut(Arc<dyn Backend>) -> T, notify: impl FnOnce(&str)) -> T {
        let fault = match self.0.clone() {
            Plan::Only(backend) => return job(backend),
            Plan::First(Err(fault)) => fault,
            Plan::First(Ok(backend)) => {
                let watched = Arc::new(Watched { backend, fault: OnceLock::new() });
                let outcome = job(watched.clone());
                match watched.fault.get() {
                    Some(fault) => fault.clone(),
                    None => return outcome,
                }
            }
        };
        notify(&format!("the job goes on with the CPU, since the GPU failed: {fault}"));
        job(Arc::new(Cpu))
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Plan::Only(backend) => write!(f, "Runner({})", backend.name()),
            Plan::First(first) => {
                write!(f, "Runner({:?}, then cpu)", first.as_ref().map(|first| first.name()))
            }
        }
    }
}

/// Remembers a backend's first fault, which a job may have turned into any error, or into a warning.
struct Watched {
    backend: Arc<dyn Backend>,
    fault: OnceLock<BackendError>,
}

impl Watched {
    fn watch<T>(&self, outcome: Result<T, BackendError>) -> Result<T, BackendError> {
        outcome.inspect_err(|fault| _ = self.fault.set(fault.clone()))
    }
}

#[deny(clippy::missing_trait_methods)]
impl Backend for Watched {
    fn name(&self) -> &str {
        self.backend.name()
    }

    fn precision(&self) -> Scalar {
        self.backend.precision()
    }

    fn supports_f64(&self) -> bool {
        self.backend.supports_f64()
    }

    fn supports_matrix_unit(&self) -> bool {
        self.backend.supports_matrix_unit()
    }

    fn supports_rows(&self, size: RowsSize) -> bool {
        self.backend.supports_rows(size)
    }

    fn supports_attention(&self, size: AttentionSize) -> bool {
        self.backend.supports_attention(size)
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        self.watch(self.backend.upload(dtype, elements))
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        self.watch(self.backend.download(buffer))
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        self.watch(self.backend.allocate(dtype, len))
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        self.watch(self.backend.run(kernel))
    }

    fn finish(&self) -> Result<(), BackendError> {
        self.watch(self.backend.finish())
    }
}
