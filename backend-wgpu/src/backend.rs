//! The [`Backend`] itself.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ttir_kernels::kernel::{AttentionSize, Kernel, RowsSize};
use ttir_kernels::profile::{self, Event};
use ttir_kernels::{Backend, BackendError, Buffer};
use ttir_tensor::{DType, Storage};

use crate::adapter::{NO_DRIVER, hardware_may_exist};
use crate::device::{Device, Options};
use crate::{Adapter, Dispatch, Tuning, adapters, kernels};

/// Runs kernels as WGSL compute shaders. Values stay on the device, and work is queued.
///
/// A failed allocation is [`BackendError::OutOfMemory`], and leaves the device usable. A lost device is
/// [`BackendError::Device`], from then on. wgpu reports some losses by panicking, so this adds a panic hook
/// that hides those panics, and passes on all others.
pub struct Gpu {
    adapter: Adapter,
    device: Mutex<Device>,
}

impl Gpu {
    /// Opens the best adapter: a software one if there is no other.
    pub fn open() -> Result<Self, BackendError> {
        let none = || BackendError::Device(format!("no GPU adapter found: {NO_DRIVER}"));
        Self::on(adapters().first().ok_or_else(none)?)
    }

    /// Opens the best real GPU, if there is one. A Linux machine without one loads no driver.
    pub fn open_hardware() -> Result<Option<Self>, BackendError> {
        let found = if hardware_may_exist() { adapters() } else { Vec::new() };
        found.iter().find(|adapter| adapter.hardware).map(Self::on).transpose()
    }

    /// Opens one of the [`adapters`].
    pub fn on(adapter: &Adapter) -> Result<Self, BackendError> {
        Self::with_options(adapter, Options::default())
    }

    /// Opens an adapter with the kernels for another kind of adapter, or without optional features.
    pub fn tuned(adapter: &Adapter, tuning: Tuning) -> Result<Self, BackendError> {
        Self::with_options(adapter, Options { tuning: Some(tuning), ..Options::default() })
    }

    /// Gives the device up to list the dispatches that `job` causes on it. None is compiled or run, so the buffers
    /// that they would fill hold arbitrary values.
    pub fn rehearse<T>(self, job: impl FnOnce(Arc<Self>) -> T) -> (T, Vec<Dispatch>) {
        self.locked().rehearsal = Some(Vec::new());
        let gpu = Arc::new(self);
        let outcome = job(gpu.clone());
        let dispatches = gpu.locked().rehearsal.take().unwrap_or_default();
        gpu.close();
        (outcome, dispatches)
    }

    pub(crate) fn with_options(adapter: &Adapter, options: Options) -> Result<Self, BackendError> {
        Ok(Self { adapter: adapter.clone(), device: Mutex::new(Device::open(adapter, options)?) })
    }

    /// The adapter that this runs on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// Gives the device back to the system, though buffers or other owners remain. All later work
    /// fails, as it does when a device is lost.
    pub fn close(&self) {
        self.locked().close();
    }

    /// The device, even after a call that did not complete.
    fn locked(&self) -> MutexGuard<'_, Device> {
        self.device.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `job` the device. A fault that the device reports outranks whatever followed from it.
    pub(crate) fn with_device<T>(
        &self,
        job: impl FnOnce(&mut Device) -> Result<T, BackendError>,
    ) -> Result<T, BackendError> {
        let poisoned = |_| BackendError::Device("an earlier call to the GPU did not complete".into());
        let mut device = self.device.lock().map_err(poisoned)?;
        device.check()?;
        let result = job(&mut device);
        device.check().and(result)
    }
}

impl Backend for Gpu {
    fn name(&self) -> &str {
        "gpu"
    }

    fn supports_f64(&self) -> bool {
        false
    }

    fn supports_matrix_unit(&self) -> bool {
        true
    }

    fn supports_rows(&self, _size: RowsSize) -> bool {
        true
    }

    fn supports_attention(&self, size: AttentionSize) -> bool {
        kernels::supports_attention(&self.locked(), size)
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        let _span = profile::span(|| Event::new("transfer", "upload").count("bytes", elements.bytes().len()));
        self.with_device(|device| device.upload(dtype, elements.bytes()))
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        let bytes = buffer.len() * buffer.dtype().size();
        let _span = profile::span(|| Event::new("transfer", "download").count("bytes", bytes));
        self.with_device(|device| device.download(buffer))
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        self.with_device(|device| device.allocate(dtype, len))
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        let _span = profile::kernel(self.name(), &kernel);
        self.with_device(|device| {
            device.timing.kernel = kernel.name();
            kernels::run(device, kernel)
        })
    }

    fn finish(&self) -> Result<(), BackendError> {
        self.with_device(Device::finish)
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({})", self.adapter)
    }
}
