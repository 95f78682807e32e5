//! Moves tensors between host and device, in pieces, so that staging memory stays small.

use std::ops::Range;
use std::sync::mpsc;

use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Storage};
use wgpu::{BufferUsages, COPY_BUFFER_ALIGNMENT};

use super::Device;
use super::memory::{Extent, Writer, byte_len};

const PIECE_BYTES: u64 = 16 << 20;

/// Ranges that cover `len` bytes, the last padded to a whole word.
fn pieces(len: u64) -> impl Iterator<Item = Range<u64>> {
    let end = len.next_multiple_of(COPY_BUFFER_ALIGNMENT);
    (0..end).step_by(PIECE_BYTES as usize).map(move |start| start..end.min(start + PIECE_BYTES))
}

impl Device {
    pub(crate) fn upload(&mut self, dtype: DType, mut bytes: &[u8]) -> Result<Buffer, BackendError> {
        let buffer = self.allocate_for(Writer::Upload, dtype, bytes.len() / dtype.size())?;
        let memory = self.memory_of(&buffer)?;
        for extent in pieces(byte_len(&buffer)).flat_map(|piece| memory.extents(piece)) {
            self.account(extent.size)?;
            let size = extent.size as usize;
            match bytes.split_off(..size) {
                Some(piece) => self.queue.write_buffer(&extent.buffer, extent.offset, piece),
                None => {
                    let padded = [bytes, &[0; COPY_BUFFER_ALIGNMENT as usize]].concat();
                    self.queue.write_buffer(&extent.buffer, extent.offset, &padded[..size]);
                }
            }
        }
        Ok(buffer)
    }

    pub(crate) fn download(&mut self, buffer: &Buffer) -> Result<Storage, BackendError> {
        let (memory, len) = (self.memory_of(buffer)?, byte_len(buffer));
        let mut elements = Storage::allocate(len as usize)?;
        let Some(longest) = pieces(len).next() else { return Ok(elements) };
        let staging = self.new_buffer(longest.end, BufferUsages::MAP_READ | BufferUsages::COPY_DST, len)?;
        for (piece, out) in pieces(len).zip(elements.bytes_mut()?.chunks_mut(PIECE_BYTES as usize)) {
            let mut offset = 0;
            for from in memory.extents(piece) {
                let to = Extent { buffer: staging.clone(), offset, size: from.size };
                offset += from.size;
                self.copy(from, to)?;
            }
            self.submit()?;
            self.read(&staging, out)?;
        }
        Ok(elements)
    }

    /// Fills `out` from the start of `staging`, once the submitted work is done.
    fn read(&self, staging: &wgpu::Buffer, out: &mut [u8]) -> Result<(), BackendError> {
        fn failed(error: impl std::fmt::Display) -> BackendError {
            BackendError::Device(format!("cannot read from the GPU: {error}"))
        }
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.wait(None)?;
        mapped.try_recv().map_err(failed)?.map_err(failed)?;
        out.copy_from_slice(&staging.get_mapped_range(..).map_err(failed)?[..out.len()]);
        staging.unmap();
        Ok(())
    }
}
