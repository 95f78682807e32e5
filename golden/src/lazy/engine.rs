//! Hands kernels to a backend.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Formula, Source};
use crate::kernel::{Kernel, Program};
use crate::{Backend, BackendError, Buffer, Cpu, DType};

/// A backend, and the one that takes the kernels in `f64` that it cannot run.
#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) host: Arc<dyn Backend>,
}

/// Runs kernels until one fails. It then keeps that error and gives placeholders of the right size,
/// so that formulas need no error handling of their own.
pub(crate) struct Launcher {
    pub(crate) engine: Engine,
    error: OnceCell<BackendError>,
}

/// Turns sources into the buffers of the backend that will run a kernel.
pub(super) struct Binder<'b>(&'b Arc<dyn Backend>);

impl Binder<'_> {
    /// Takes `source`, so that a target that nothing else holds is written in place.
    pub(super) fn buffer(&self, source: Arc<Source>) -> Result<Buffer, BackendError> {
        source.buffer(self.0)
    }

    pub(super) fn program(
        &self,
        Program { nodes, layouts, inputs, .. }: Formula,
    ) -> Result<Program, BackendError> {
        let inputs = inputs.into_iter().map(|input| self.buffer(input)).collect::<Result<_, _>>()?;
        Ok(Program::new(nodes, layouts, inputs))
    }
}

impl Launcher {
    pub(crate) fn new(engine: &Engine) -> Self {
        Self { engine: engine.clone(), error: OnceCell::new() }
    }

    /// The first failure so far.
    pub(crate) fn outcome(&self) -> Result<(), BackendError> {
        self.error.get().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn fail(&self, error: BackendError) {
        self.error.get_or_init(|| error);
    }

    pub(super) fn allocate(&self, dtype: DType, len: usize) -> Arc<Source> {
        self.make((dtype, len), self.backend_for(dtype, false), |backend| backend.allocate(dtype, len))
    }

    /// Runs the kernel that `kernel` describes, whose buffer has the type and length of `output`.
    pub(super) fn launch(
        &self,
        output: (DType, usize),
        uses_f64: bool,
        kernel: impl FnOnce(Binder<'_>) -> Result<Kernel, BackendError>,
    ) -> Arc<Source> {
        self.make(output, self.backend_for(output.0, uses_f64), |backend| {
            backend.run(kernel(Binder(backend))?)
        })
    }

    /// As [`launch`](Self::launch), for a matrix unit's product. The CPU runs it for a backend that cannot.
    pub(super) fn launch_on_unit(
        &self,
        output: (DType, usize),
        kernel: impl FnOnce(Binder<'_>) -> Result<Kernel, BackendError>,
    ) -> Arc<Source> {
        let backend = &self.engine.backend;
        let backend = if backend.supports_matrix_unit() { backend.clone() } else { Arc::new(Cpu) };
        self.make(output, &backend, |backend| backend.run(kernel(Binder(backend))?))
    }

    fn backend_for(&self, output: DType, uses_f64: bool) -> &Arc<dyn Backend> {
        let Engine { backend, host } = &self.engine;
        if (uses_f64 || output == DType::F64) && !backend.supports_f64() { host } else { backend }
    }

    fn make(
        &self,
        output: (DType, usize),
        backend: &Arc<dyn Backend>,
        make: impl FnOnce(&Arc<dyn Backend>) -> Result<Buffer, BackendError>,
    ) -> Arc<Source> {
        let outcome = self.outcome().and_then(|()| match output.1.checked_mul(output.0.size()) {
            Some(bytes) if isize::try_from(bytes).is_ok() => make(backend),
            _ => Err(BackendError::OutOfMemory { bytes: u64::MAX }),
        });
        if let Err(error) = &outcome {
            self.fail(error.clone());
        }
        Source::made(output, outcome, backend)
    }
}
