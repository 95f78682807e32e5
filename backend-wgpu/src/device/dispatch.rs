//! Runs a shader over one piece of a space, with each operand's window bound.

use std::num::NonZero;
use std::ops::Range;

use ttir_kernels::{BackendError, profile};

use super::Device;
use super::batch::Command;
use super::memory::{Extent, Memory, Writer};
use crate::shader::Shader;
use crate::space::Space;

/// What a shader sees of an operand.
struct Window {
    binding: Extent,
    /// The ranges of the operand's bytes that lie in the binding, one after another.
    spans: Vec<Range<u64>>,
    /// The binding's memory, if it holds copies: the spans lie too far apart, or in several buffers.
    scratch: Option<Memory>,
}

impl Window {
    /// What to add to the address of `byte` in the operand to get its address in the binding.
    fn shift(&self, byte: u64) -> i64 {
        let before: u64 = self.spans.iter().map(|span| byte.clamp(span.start, span.end) - span.start).sum();
        before as i64 - byte as i64
    }

    /// Each part of the operand that the scratch memory holds, and its copy there.
    fn copies(&self, operand: &Memory) -> Vec<(Extent, Extent)> {
        let spans = self.spans.iter().filter(|_| self.scratch.is_some());
        let mut end = 0;
        let with_copy = |original: Extent| {
            let copy = Extent { buffer: self.binding.buffer.clone(), offset: end, size: original.size };
            end += original.size;
            (original, copy)
        };
        spans.flat_map(|span| operand.extents(span.clone())).map(with_copy).collect()
    }
}

impl Device {
    /// Queues `shader` for a piece that [`Space::cut`] gave.
    pub(crate) fn dispatch(
        &mut self,
        piece: &Space,
        shader: Shader,
        workgroups: usize,
    ) -> Result<(), BackendError> {
        let _span = profile::span(|| self.timing.event("dispatch", workgroups));
        let windows = (0..piece.operands.len()).map(|operand| self.window(piece, operand));
        let windows = windows.collect::<Result<Vec<_>, _>>()?;
        let (source, parameters) = shader.finish(piece, &origins(piece, &windows));
        if self.rehearses(piece, &source, workgroups) {
            return Ok(());
        }
        let pipeline = self.pipelines.get(&self.handle, source, &piece.operands)?;
        self.account_steps(piece.steps())?;
        let parameters = self.stage_parameters(&parameters)?;
        let extents = std::iter::once(&parameters).chain(windows.iter().map(|window| &window.binding));
        let bindings = self.bind(&pipeline.layout, extents);
        self.timing.expect(workgroups);
        self.record(Command::Dispatch {
            pipeline: pipeline.handle,
            bindings,
            workgroups: workgroups as u32,
        })?;
        for (operand, window) in
            piece.operands.iter().zip(&windows).filter(|(operand, _)| operand.access.writes())
        {
            for (original, copy) in window.copies(self.memory_of(&operand.buffer)?) {
                self.copy(copy, original)?;
            }
        }
        Ok(())
    }

    fn window(&mut self, piece: &Space, operand: usize) -> Result<Window, BackendError> {
        let memory = self.memory_of(&piece.operands[operand].buffer)?;
        let spans = piece.spans(operand);
        let hull = spans[0].start / self.alignment * self.alignment..spans[spans.len() - 1].end;
        let whole = |memory: &Memory, bytes: Range<u64>| {
            memory.extents(bytes.clone()).next().filter(|extent| extent.size == bytes.end - bytes.start)
        };
        if let Some(binding) = whole(memory, hull.clone()).filter(|all| all.size <= self.limits.binding_bytes)
        {
            return Ok(Window { binding, spans: vec![hull], scratch: None });
        }
        let size = spans.iter().map(|span| span.end - span.start).sum();
        let scratch = self.memory(Writer::Command, size)?;
        let binding = whole(&scratch, 0..size).expect("a piece's spans fit one buffer");
        let window = Window { binding, spans, scratch: Some(scratch) };
        for (original, copy) in window.copies(memory) {
            self.copy(original, copy)?;
        }
        Ok(window)
    }

    fn bind<'e>(
        &self,
        layout: &wgpu::BindGroupLayout,
        extents: impl Iterator<Item = &'e Extent>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, Extent { buffer, offset, size }): (u32, &'e Extent)| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: *offset,
                size: NonZero::new(*size),
            }),
        };
        let entries: Vec<_> = (0..).zip(extents).map(entry).collect();
        self.handle.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// The first value of each walk; for an address, within its binding.
fn origins(piece: &Space, windows: &[Window]) -> Vec<i64> {
    let shift = |walk, operand: usize| {
        let buffer = &piece.operands[operand].buffer;
        windows[operand].shift(piece.span(walk, buffer).start) / buffer.dtype().size() as i64
    };
    piece.walks.iter().map(|walk| walk.layout.offset + walk.operand.map_or(0, |at| shift(walk, at))).collect()
}
