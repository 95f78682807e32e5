//! Gets memory for tensors, from the pool or from the device.

use std::sync::Arc;

use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;
use wgpu::BufferUsages;

use super::Device;
use super::fault::catching;
use super::memory::{Memory, Pool, Writer, byte_len, lock};
use crate::space::GRANULE;
use crate::unsupported::no_f64;

/// No device has this much. Asking for it buffer by buffer would exhaust a driver that overcommits.
const ABSURD_BYTES: u64 = 1 << 40;

impl Device {
    /// A buffer with arbitrary contents.
    pub(crate) fn allocate(&mut self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        self.allocate_for(Writer::Command, dtype, len)
    }

    /// `buffer` if nothing shares it, and otherwise a copy.
    pub(crate) fn unshared(&mut self, mut buffer: Buffer) -> Result<Buffer, BackendError> {
        if buffer.unique_memory::<Memory>().is_some() {
            return Ok(buffer);
        }
        let copy = self.allocate(buffer.dtype(), buffer.len())?;
        let bytes = 0..byte_len(&buffer).next_multiple_of(GRANULE);
        let (source, target) = (self.memory_of(&buffer)?, self.memory_of(&copy)?);
        for (from, to) in source.extents(bytes.clone()).zip(target.extents(bytes)) {
            self.copy(from, to)?;
        }
        Ok(copy)
    }

    pub(super) fn allocate_for(
        &mut self,
        writer: Writer,
        dtype: DType,
        len: usize,
    ) -> Result<Buffer, BackendError> {
        if dtype == DType::F64 {
            return Err(no_f64());
        }
        let bytes = (len as u64).saturating_mul(dtype.size() as u64);
        Ok(Buffer::new(dtype, len, self.memory(writer, bytes)?))
    }

    pub(super) fn memory(&mut self, writer: Writer, bytes: u64) -> Result<Memory, BackendError> {
        if bytes >= ABSURD_BYTES {
            return Err(BackendError::OutOfMemory { bytes });
        }
        let chunk_bytes = self.limits.buffer_bytes;
        let mut memory = Memory { chunks: Vec::new(), chunk_bytes, pool: self.pool.clone() };
        for chunk in 0..bytes.div_ceil(chunk_bytes) {
            let size = size_class(bytes - chunk * chunk_bytes).min(chunk_bytes);
            let idle = lock(&self.pool).take(size, writer);
            let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
            memory.chunks.push(idle.map_or_else(|| self.new_buffer(size, usage, bytes), Ok)?);
        }
        Ok(memory)
    }

    /// Creates a buffer, as part of a request for `total` bytes. When memory is short, it first
    /// frees what idle buffers and queued work hold.
    pub(super) fn new_buffer(
        &mut self,
        size: u64,
        usage: BufferUsages,
        total: u64,
    ) -> Result<wgpu::Buffer, BackendError> {
        self.account(size)?;
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let create = |device: &wgpu::Device| catching(device, || device.create_buffer(&descriptor));
        create(&self.handle).or_else(|_| {
            *lock(&self.pool) = Pool::default();
            self.finish()?;
            create(&self.handle).map_err(|_| BackendError::OutOfMemory { bytes: total })
        })
    }

    pub(super) fn memory_of<'b>(&self, buffer: &'b Buffer) -> Result<&'b Memory, BackendError> {
        let memory = buffer.memory::<Memory>()?;
        match Arc::ptr_eq(&memory.pool, &self.pool) {
            true => Ok(memory),
            false => Err(BackendError::Unsupported("the buffer belongs to another GPU".into())),
        }
    }
}

/// Rounds up by at most an eighth, so that tensors of similar sizes share buffers.
fn size_class(bytes: u64) -> u64 {
    bytes.next_multiple_of((bytes.next_power_of_two() / 16).max(256))
}
