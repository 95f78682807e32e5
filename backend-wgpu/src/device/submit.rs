//! Gathers commands into few submissions, and keeps the host from running far ahead of the device.

use ttir_kernels::BackendError;

use super::Device;
use super::batch::{Command, PARAMETER_BYTES};
use super::fault::{LOST, without_panic};
use super::memory::{Extent, lock};

/// A batch is submitted once it has this many commands, or holds this much new memory.
const BATCH_COMMANDS: usize = 256;
const BATCH_BYTES: u64 = 64 << 20;
/// Nor does it take in more steps of work than this: drivers reset a GPU that spends seconds on one submission.
const BATCH_STEPS: u64 = 1 << 36;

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
        let submission = self.queue.submit([self.batch.encode(&self.handle, &mut self.timing)]);
        self.batch.parameters.clear();
        (self.batch.bytes, self.batch.steps) = (0, 0);
        lock(&self.pool).settle();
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

    /// Destroys the device. The callback of its loss sets the fault, once the submitted work has ended.
    pub(crate) fn close(&self) {
        self.handle.destroy();
        _ = self.wait(None);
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
