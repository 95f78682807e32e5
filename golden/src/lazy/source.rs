//! The memory behind a lazy tensor, which is loaded and moved between backends on demand.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Backend, BackendError, Buffer, DType, Storage, Tensor};

type Load = Box<dyn Fn(&dyn Backend) -> Result<Buffer, BackendError> + Send>;

pub(crate) struct Source {
    dtype: DType,
    len: usize,
    state: Mutex<State>,
}

enum State {
    Deferred(Load),
    Host(Storage),
    Resident(Buffer, Arc<dyn Backend>),
    Failed(BackendError),
}

impl Source {
    pub(crate) fn host(tensor: &Tensor) -> Arc<Self> {
        Self::new(tensor.dtype(), tensor.len(), State::Host(tensor.storage().clone()))
    }

    /// Elements that `load` makes when a kernel first reads them.
    pub(crate) fn deferred(
        dtype: DType,
        len: usize,
        load: impl Fn(&dyn Backend) -> Result<Buffer, BackendError> + Send + 'static,
    ) -> Arc<Self> {
        Self::new(dtype, len, State::Deferred(Box::new(load)))
    }

    /// What a backend made, or failed to make.
    pub(super) fn made(
        (dtype, len): (DType, usize),
        outcome: Result<Buffer, BackendError>,
        backend: &Arc<dyn Backend>,
    ) -> Arc<Self> {
        Self::new(
            dtype,
            len,
            outcome.map_or_else(State::Failed, |buffer| State::Resident(buffer, backend.clone())),
        )
    }

    fn new(dtype: DType, len: usize, state: State) -> Arc<Self> {
        Arc::new(Self { dtype, len, state: Mutex::new(state) })
    }

    pub(super) fn dtype(&self) -> DType {
        self.dtype
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The elements in `backend`'s memory, where they stay from now on.
    pub(crate) fn buffer(&self, backend: &Arc<dyn Backend>) -> Result<Buffer, BackendError> {
        let mut state = self.state();
        let buffer = match &*state {
            State::Resident(buffer, owner) if Arc::ptr_eq(owner, backend) => return Ok(buffer.clone()),
            State::Resident(buffer, owner) => backend.upload(self.dtype, &owner.download(buffer)?)?,
            State::Host(elements) => backend.upload(self.dtype, elements)?,
            State::Deferred(load) => load(&**backend)?,
            State::Failed(error) => return Err(error.clone()),
        };
        *state = State::Resident(buffer.clone(), backend.clone());
        Ok(buffer)
    }

    /// The elements in host memory. Any that are still to be made are made by `host`.
    pub(super) fn storage(&self, host: &Arc<dyn Backend>) -> Result<Storage, BackendError> {
        match &*self.state() {
            State::Host(elements) => return Ok(elements.clone()),
            State::Resident(buffer, owner) => return owner.download(buffer),
            State::Deferred(_) | State::Failed(_) => {}
        }
        host.download(&self.buffer(host)?)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({} x {})", self.len, self.dtype)
    }
}
