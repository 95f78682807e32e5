//! An open device: its memory, its pipelines and its queue of work.

mod allocate;
mod batch;
mod dispatch;
mod fault;
mod memory;
mod pipelines;
mod rehearsal;
mod submit;
mod timing;
mod transfer;

use std::sync::{Arc, Mutex, OnceLock};

use ttir_kernels::BackendError;

use crate::space::GRANULE;
use crate::{Adapter, Limits, Tuning};
use batch::Batch;
use memory::Pool;
use pipelines::Pipelines;
pub use rehearsal::Dispatch;
use timing::Timing;

/// Shaders count elements and invocations in 32 bits, whatever the adapter allows.
const HIGHEST_LIMITS: Limits = Limits { buffer_bytes: 1 << 31, binding_bytes: 1 << 30, workgroups: 1 << 20 };
const LOWEST_BYTES: u64 = 1024;
/// The workgroup memory that tiles may take. It is twice what WebGPU promises, and every desktop GPU has it.
const TILE_BYTES: u32 = 32 << 10;

/// Settings that let one adapter stand in for others in tests.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Options {
    /// Limits to keep to where they are below the adapter's. None goes below 1 KiB, or one workgroup.
    pub(crate) limits: Option<Limits>,
    /// By default, the environment or the adapter's type decides.
    pub(crate) tuning: Option<Tuning>,
}

pub(crate) struct Device {
    /// The adapter's limits, or lower ones.
    pub(crate) limits: Limits,
    /// Whether to use the kernels tuned for real GPUs.
    pub(crate) hardware: bool,
    pub(crate) timing: Timing,
    /// Whether shaders may use subgroup operations.
    pub(crate) subgroups: bool,
    pub(crate) has_room_for_tiles: bool,
    /// The dispatches so far, while they are listed and not run.
    pub(crate) rehearsal: Option<Vec<Dispatch>>,
    handle: wgpu::Device,
    queue: wgpu::Queue,
    /// Every binding starts at a multiple of this.
    alignment: u64,
    /// The first error that no scope caught. Queued work is lost with it, so it is final.
    fault: Arc<OnceLock<String>>,
    pool: Arc<Mutex<Pool>>,
    pipelines: Pipelines,
    batch: Batch,
}

impl Device {
    pub(crate) fn open(adapter: &Adapter, options: Options) -> Result<Self, BackendError> {
        let offered = adapter.handle.limits();
        let mut descriptor =
            wgpu::DeviceDescriptor { required_limits: offered.clone(), ..Default::default() };
        descriptor.required_features |= Timing::features(&adapter.handle);
        let tuning = options.tuning.map_or_else(|| Tuning::from_environment(adapter.hardware), Ok)?;
        let subgroups =
            tuning == Tuning::Hardware && adapter.handle.features().contains(wgpu::Features::SUBGROUP);
        descriptor.required_features.set(wgpu::Features::SUBGROUP, subgroups);
        let has_room_for_tiles = offered.max_compute_workgroup_storage_size >= TILE_BYTES;
        let (handle, queue) = pollster::block_on(adapter.handle.request_device(&descriptor))
            .map_err(|error| BackendError::Device(format!("cannot open {adapter}: {error}")))?;
        let alignment =
            offered.min_storage_buffer_offset_alignment.max(offered.min_uniform_buffer_offset_alignment);
        let alignment = u64::from(alignment).max(GRANULE);
        let limits = adapter.limits.min(HIGHEST_LIMITS).min(options.limits.unwrap_or(HIGHEST_LIMITS));
        let aligned = |bytes: u64| bytes.max(LOWEST_BYTES) / alignment * alignment;
        Ok(Self {
            limits: Limits {
                buffer_bytes: aligned(limits.buffer_bytes),
                binding_bytes: aligned(limits.binding_bytes.min(limits.buffer_bytes)),
                workgroups: limits.workgroups.max(1),
            },
            hardware: tuning != Tuning::Software && has_room_for_tiles,
            subgroups,
            has_room_for_tiles,
            rehearsal: None,
            alignment,
            fault: fault::watch(&handle),
            pool: Arc::default(),
            pipelines: Pipelines::default(),
            batch: Batch::new(&handle),
            timing: Timing::new(&handle, &queue),
            handle,
            queue,
        })
    }

    /// Fails once the device has reported a fault.
    pub(crate) fn check(&self) -> Result<(), BackendError> {
        self.fault.get().map_or(Ok(()), |fault| Err(BackendError::Device(fault.clone())))
    }
}

#[cfg(test)]
impl Device {
    /// The whole WGSL of each pipeline so far.
    pub(crate) fn shaders(&self) -> Vec<String> {
        self.pipelines.0.keys().map(|source| crate::shader::link(source)).collect()
    }
}
