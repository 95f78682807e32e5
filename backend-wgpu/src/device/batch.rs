//! Commands that wait to be submitted together.

use wgpu::BufferUsages;

use super::memory::Extent;
use super::timing::Timing;

/// Room for the parameters of all dispatches of a batch.
pub(super) const PARAMETER_BYTES: u64 = 256 << 10;

pub(super) enum Command {
    Copy { from: Extent, to: Extent },
    Dispatch { pipeline: wgpu::ComputePipeline, bindings: wgpu::BindGroup, workgroups: u32 },
}

/// The work that is not yet submitted.
pub(super) struct Batch {
    pub(super) commands: Vec<Command>,
    pub(super) parameters: Vec<u8>,
    pub(super) parameter_buffer: wgpu::Buffer,
    pub(super) bytes: u64,
    pub(super) steps: u64,
    /// The submission before this one, which may still be running.
    pub(super) running: Option<wgpu::SubmissionIndex>,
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

    pub(super) fn encode(&mut self, device: &wgpu::Device, timing: &mut Timing) -> wgpu::CommandBuffer {
        let mut encoder = device.create_command_encoder(&Default::default());
        let (mut pass, mut stopwatch) = (None, timing.stopwatch(device));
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
                    if let Some(stopwatch) = &mut stopwatch {
                        drop(pass.take());
                        pass = Some(stopwatch.lap(&mut encoder));
                    }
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
        stopwatch.into_iter().for_each(|stopwatch| stopwatch.stop(device, &mut encoder));
        encoder.finish()
    }
}
