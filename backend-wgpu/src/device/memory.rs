//! Tensors in device memory, and the recycling of their buffers.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;
use wgpu::BufferUsages;

use super::Device;
use super::fault::catching;
use crate::space::GRANULE;

/// The most that idle buffers may hold, and the most of them.
const POOL_BYTES: u64 = 256 << 20;
const POOL_BUFFERS: usize = 256;
/// No device has this much. Asking for it buffer by buffer would exhaust a driver that overcommits.
const ABSURD_BYTES: u64 = 1 << 40;

/// One tensor's bytes, in as many buffers as the adapter's limit requires.
pub(super) struct Memory {
    /// All but the last are `chunk_bytes` long.
    chunks: Vec<wgpu::Buffer>,
    chunk_bytes: u64,
    pool: Arc<Mutex<Pool>>,
}

/// Part of one buffer.
pub(super) struct Extent {
    pub(super) buffer: wgpu::Buffer,
    pub(super) offset: u64,
    pub(super) size: u64,
}

impl Memory {
    /// Where a range of the bytes lies, in order.
    pub(super) fn extents(&self, bytes: Range<u64>) -> impl Iterator<Item = Extent> + use<'_> {
        (bytes.start / self.chunk_bytes..bytes.end.div_ceil(self.chunk_bytes)).map(move |chunk| {
            let base = chunk * self.chunk_bytes;
            let (start, end) = (bytes.start.max(base), bytes.end.min(base + self.chunk_bytes));
            Extent { buffer: self.chunks[chunk as usize].clone(), offset: start - base, size: end - start }
        })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let mut pool = lock(&self.pool);
        self.chunks.drain(..).for_each(|chunk| pool.put(chunk));
    }
}

/// Idle buffers, oldest first.
#[derive(Default)]
pub(super) struct Pool {
    idle: VecDeque<wgpu::Buffer>,
    bytes: u64,
    /// How many of the newest were freed since the last submission, and may be in commands that await the next.
    recent: usize,
}

fn lock(pool: &Mutex<Pool>) -> MutexGuard<'_, Pool> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Who writes to new memory first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writer {
    /// A command, which runs after those recorded before it.
    Command,
    /// An upload, which overtakes all commands that are not yet submitted.
    Upload,
}

impl Pool {
    fn put(&mut self, buffer: wgpu::Buffer) {
        if buffer.size() > POOL_BYTES {
            return;
        }
        self.bytes += buffer.size();
        self.recent += 1;
        self.idle.push_back(buffer);
        while self.bytes > POOL_BYTES || self.idle.len() > POOL_BUFFERS {
            self.remove(0);
        }
    }

    fn take(&mut self, size: u64, writer: Writer) -> Option<wgpu::Buffer> {
        let usable = self.idle.len() - if writer == Writer::Upload { self.recent } else { 0 };
        self.remove(self.idle.range(..usable).rposition(|buffer| buffer.size() == size)?)
    }

    fn remove(&mut self, index: usize) -> Option<wgpu::Buffer> {
        self.recent -= usize::from(index + self.recent >= self.idle.len());
        self.idle.remove(index).inspect(|buffer| self.bytes -= buffer.size())
    }
}

/// The bytes of a buffer's elements.
pub(super) fn byte_len(buffer: &Buffer) -> u64 {
    buffer.len() as u64 * buffer.dtype().size() as u64
}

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
            return Err(crate::kernels::no_f64());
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

    /// Lets uploads reuse all idle buffers, since no recorded command awaits submission.
    pub(super) fn settle_pool(&self) {
        lock(&self.pool).recent = 0;
    }
}

/// Rounds up by at most an eighth, so that tensors of similar sizes share buffers.
fn size_class(bytes: u64) -> u64 {
    bytes.next_multiple_of((bytes.next_power_of_two() / 16).max(256))
}
