//! Gathers commands into few submissions, and keeps the host from running far ahead of the device.

use ttir_kernels::BackendError;
use wgpu::BufferUsages;

use super::Device;
use super::fault::{LOST, without_panic};
use super::memory::Extent;

/// A batch is submitted once it has this many commands, or holds this much new memory.
const BATCH_COMMANDS: usize = 256;
const BATCH_BYTES: u64 = 64 << 20;
/// Nor does it take in more steps of work than this: drivers reset a GPU that spends seconds on one submission.
const BATCH_STEPS: u64 = 1 << 36;
/// Room for the parameters of all dispatches of a batch.
const PARAMETER_BYTES: u64 = 256 << 10;

pub(super) enum Command {
    Copy { from: Extent, to: Extent },
    Dispatch { pipeline: wgpu::ComputePipeline, bindings: wgpu::BindGroup, workgroups: u32 },
}

/// The work that is not yet submitted.
pub(super) struct Batch {
    commands: Vec<Command>,
    parameters: Vec<u8>,
    parameter_buffer: wgpu::Buffer,
    bytes: u64,
    steps: u64,
    /// The submission before this one, which may still be running.
    running: Option<wgpu::SubmissionIndex>,
}

impl Batch {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let parameter_buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("parameters"),
            size: PARAMETER_BYTES,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            commands: Vec::new(),
            parameters: Vec::new(),
            parameter_buffer,
            bytes: 0,
            steps: 0,
            running: None,
        }
    }

    fn encode(&mut self, device: &wgpu::Device) -> wgpu::CommandBuffer {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = None;
        for command in self.commands.drain(..) {
            match command {
                Command::Copy { from, to } => {
                    pass = None;
                    encoder.copy_buffer_to_buffer(
                        &from.buffer,
                        from.offset,
                        &to.buffer,
                        to.offset,
                        from.size,
                    );
                }
                Command::Dispatch { pipeline, bindings, workgroups } => {
                    let pass = pass.get_or_insert_with(|| {
                        encoder.begin_compute_pass(&Default::default()).forget_lifetime()
                    });
                    pass.set_pipeline(&pipeline);
                    pass.set_bind_group(0, &bindings, &[]);
                    pass.dispatch_workgroups(workgroups, 1, 1);
                }
            }
        }
        drop(pass);
        encoder.finish()
    }
}

impl Device {
    pub(super) fn record(&mut self, command: Command) -> Result<(), BackendError> {
        self.batch.commands.push(command);
        if self.batch.commands.len() >= BATCH_COMMANDS { self.submit() } else { Ok(()) }
    }

    pub(super) fn copy(&mut self, from: Extent, to: Extent) -> Result<(), BackendError> {
        self.record(Command::Copy { from, to })
    }

    /// Stores parameters for the next command that is recorded.
    pub(super) fn stage_parameters(&mut self, values: &[u32]) -> Result<Extent, BackendError> {
        let size = (size_of_val(values) as u64).next_multiple_of(self.alignment);
        if size > self.handle.limits().max_uniform_buffer_binding_size.min(PARAMETER_BYTES) {
            return Err(BackendError::Unsupported("the kernel has too many parameters for the GPU".into()));
        }
        if self.batch.parameters.len() as u64 + size > PARAMETER_BYTES {
            self.submit()?;
        }
        let offset = self.batch.parameters.len() as u64;
        self.batch.parameters.extend_from_slice(bytemuck::cast_slice(values));
        self.batch.parameters.resize((offset + size) as usize, 0);
        Ok(Extent { buffer: self.batch.parameter_buffer.clone(), offset, size })
    }

    /// Notes that the batch is about to hold `bytes` more until it has run.
    pub(super) fn account(&mut self, bytes: u64) -> Result<(), BackendError> {
        if self.batch.bytes > 0 && self.batch.bytes + bytes > BATCH_BYTES {
            self.submit()?;
        }
        self.batch.bytes += bytes;
        Ok(())
    }

    /// Notes that the next dispatch takes at most this many steps.
    pub(super) fn account_steps(&mut self, steps: u64) -> Result<(), BackendError> {
        if self.batch.steps > 0 && self.batch.steps.saturating_add(steps) > BATCH_STEPS {
            self.submit()?;
        }
        self.batch.steps += steps;
        Ok(())
    }

    /// Submits the batch and waits for the one before, so that the device is never idle nor far behind.
    pub(super) fn submit(&mut self) -> Result<(), BackendError> {
        self.queue.write_buffer(&self.batch.parameter_buffer, 0, &self.batch.parameters);
        let submission = self.queue.submit([self.batch.encode(&self.handle)]);
        self.batch.parameters.clear();
        (self.batch.bytes, self.batch.steps) = (0, 0);
        self.settle_pool();
        match std::mem::replace(&mut self.batch.running, submission) {
            None => self.check(),
            earlier => self.wait(earlier),
        }
    }

    /// Runs all work to its end.
    pub(crate) fn finish(&mut self) -> Result<(), BackendError> {
        self.submit()?;
        self.wait(None)
    }

    /// Waits for one submission, or for all.
    pub(super) fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), BackendError> {
        self.check()?;
        let poll = || self.handle.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        // wgpu panics if the device is lost during the wait.
        let failure = match without_panic(poll) {
            Some(Ok(_)) => return self.check(),
            Some(Err(error)) => format!("cannot wait for the GPU: {error}"),
            None => LOST.into(),
        };
        Err(BackendError::Device(self.fault.get_or_init(|| failure).clone()))
    }
}
