//! What the backend is measured against, written directly on wgpu.

use ttir_wgpu::Adapter;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

pub(crate) struct Peer {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Peer {
    /// Opens the same adapter a second time.
    pub(crate) fn open(adapter: &Adapter) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let all = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
        let is_same = |info: wgpu::AdapterInfo| {
            info.name == adapter.name && info.backend.to_str().eq_ignore_ascii_case(adapter.api)
        };
        let same = all.iter().find(|other| is_same(other.get_info())).expect("the adapter is still there");
        let descriptor = wgpu::DeviceDescriptor { required_limits: same.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(same.request_device(&descriptor)).expect("the adapter opens");
        Self { device, queue }
    }

    fn buffer(&self, len: usize) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&crate::values(len)),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        })
    }

    /// Records a job `times` times, and waits for all.
    fn repeat(&self, times: u64, record: impl Fn(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        (0..times).for_each(|_| record(&mut encoder));
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device finishes");
    }

    /// A job that copies `len` f32 from one buffer to another, as often as it is told.
    pub(crate) fn copy(&self, len: usize) -> impl Fn(u64) {
        let (from, to) = (self.buffer(len), self.buffer(len));
        move |times| self.repeat(times, |encoder| encoder.copy_buffer_to_buffer(&from, 0, &to, 0, None))
    }

    /// A job that runs the naive product, as often as it is told.
    pub(crate) fn matmul(&self, [m, k, n]: [usize; 3]) -> impl Fn(u64) {
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &self.device.create_shader_module(wgpu::include_wgsl!("naive.wgsl")),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[("M", m as f64), ("K", k as f64), ("N", n as f64)],
                ..Default::default()
            },
            cache: None,
        });
        let buffers = [m * k, k * n, m * n].map(|len| self.buffer(len));
        let entries: Vec<_> = (0..)
            .zip(&buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        move |times| {
            self.repeat(times, |encoder| {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                pass.set_pipeline(&pipeline);
                pass.set_bind_group(0, &bindings, &[]);
                pass.dispatch_workgroups(n.div_ceil(16) as u32, m.div_ceil(16) as u32, 1);
            });
        }
    }
}
