//! Compiles each shader once.

use std::collections::HashMap;

use ttir_kernels::BackendError;
use ttir_kernels::profile::{self, Event};
use wgpu::BufferBindingType;

use super::fault::catching;
use crate::shader::link;
use crate::space::Operand;

#[derive(Clone)]
pub(super) struct Pipeline {
    pub(super) handle: wgpu::ComputePipeline,
    pub(super) layout: wgpu::BindGroupLayout,
}

/// Pipelines by their WGSL, as it is before linking.
#[derive(Default)]
pub(super) struct Pipelines(pub(super) HashMap<String, Pipeline>);

impl Pipelines {
    pub(super) fn get(
        &mut self,
        device: &wgpu::Device,
        source: String,
        operands: &[Operand],
    ) -> Result<Pipeline, BackendError> {
        if let Some(pipeline) = self.0.get(&source) {
            return Ok(pipeline.clone());
        }
        let _span = profile::span(|| Event::new("compile", "compile"));
        let pipeline = compile(device, link(&source), operands)
            .map_err(|cause| BackendError::Device(format!("a shader does not compile: {cause}")))?;
        self.0.insert(source, pipeline.clone());
        Ok(pipeline)
    }
}

fn compile(device: &wgpu::Device, source: String, operands: &[Operand]) -> Result<Pipeline, String> {
    let mut module = None;
    let pipeline = catching(device, || {
        let descriptor =
            wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(source.into()) };
        let layout = bind_group_layout(device, operands);
        let groups =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&layout)], ..Default::default() };
        let handle = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&groups)),
            module: module.insert(device.create_shader_module(descriptor)),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                // Every shader writes its workgroup memory before reading it.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Pipeline { handle, layout }
    });
    // Only the module knows why it is invalid.
    pipeline.map_err(|error| {
        let messages =
            module.iter().flat_map(|module| pollster::block_on(module.get_compilation_info()).messages);
        messages.fold(error.to_string(), |text, next| text + "\n" + &next.message)
    })
}

/// The parameters, then the operands.
fn bind_group_layout(device: &wgpu::Device, operands: &[Operand]) -> wgpu::BindGroupLayout {
    let storage =
        operands.iter().map(|operand| BufferBindingType::Storage { read_only: !operand.access.writes() });
    let entries: Vec<_> = (0..)
        .zip(std::iter::once(BufferBindingType::Uniform).chain(storage))
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
