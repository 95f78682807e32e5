//! Tensors in device memory, and the recycling of their buffers.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ttir_kernels::Buffer;

/// The most that idle buffers may hold, and the most of them.
const POOL_BYTES: u64 = 256 << 20;
const POOL_BUFFERS: usize = 256;

/// One tensor's bytes, in as many buffers as the adapter's limit requires.
pub(super) struct Memory {
    /// All but the last are `chunk_bytes` long.
    pub(super) chunks: Vec<wgpu::Buffer>,
    pub(super) chunk_bytes: u64,
    pub(super) pool: Arc<Mutex<Pool>>,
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

pub(super) fn lock(pool: &Mutex<Pool>) -> MutexGuard<'_, Pool> {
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

    /// Lets uploads reuse all idle buffers, since no recorded command awaits submission.
    pub(super) fn settle(&mut self) {
        self.recent = 0;
    }

    pub(super) fn take(&mut self, size: u64, writer: Writer) -> Option<wgpu::Buffer> {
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
