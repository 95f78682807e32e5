//! The memory that a task copies operands to.

use bytemuck::cast_slice_mut;
use ttir_tensor::Block;

use super::micro::WORD;

/// Reusable memory that starts on a cache line.
#[derive(Default)]
pub(super) struct Spare(Option<Block>);

impl Spare {
    /// `len` bytes, which hold what was last put there unless there were fewer.
    #[inline]
    pub(super) fn bytes(&mut self, len: usize) -> &mut [u8] {
        self.0.take_if(|block| block.bytes().len() < len);
        &mut self.0.get_or_insert_with(|| Block::scratch(len)).bytes_mut()[..len]
    }

    pub(super) fn floats(&mut self, len: usize) -> &mut [f32] {
        cast_slice_mut(self.bytes(len * WORD))
    }
}
