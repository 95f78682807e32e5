//! The part of a kernel's output that one thread writes.

use super::space::{Region, axes_where, differences};
use super::strided::Walk;
use crate::kernel::{Layout, Shape};

pub(super) struct Output<'o> {
    layout: &'o Layout,
    /// The elements from `first` on, at `size` bytes each.
    bytes: &'o mut [u8],
    first: i64,
    size: usize,
    /// The extent of the last block, which most blocks share, with its walk and its elements.
    extent: Shape,
    walk: Walk,
    len: usize,
}

impl<'o> Output<'o> {
    pub(super) fn new(layout: &'o Layout, bytes: &'o mut [u8], size: usize) -> Self {
        let extent = Shape::from_elem(1, layout.strides.len());
        Self { layout, bytes, first: 0, size, extent, walk: Walk::default(), len: 1 }
    }

    /// The elements before `boundary`, and the rest.
    pub(super) fn split(self, boundary: i64) -> [Self; 2] {
        let (low, high) = self.bytes.split_at_mut((boundary - self.first) as usize * self.size);
        [(low, self.first), (high, boundary)]
            .map(|(bytes, first)| Self { first, ..Self::new(self.layout, bytes, self.size) })
    }

    /// The elements of `block`, if they lie as a register would hold them.
    pub(super) fn contiguous(&mut self, block: &Region) -> Option<&mut [u8]> {
        let start = self.move_to(block) as usize;
        self.walk.is_contiguous().then(|| &mut self.bytes[start * self.size..][..self.len * self.size])
    }

    /// Copies the elements of `block` from a register, which has none along an axis of stride zero.
    pub(super) fn write(&mut self, block: &Region, elements: &[u8]) {
        let start = self.move_to(block);
        self.walk.copy(self.size, elements, 0, self.bytes, start);
    }

    /// Prepares for `block`, and gives the place of its first element.
    fn move_to(&mut self, block: &Region) -> i64 {
        if differences(&self.extent, &block.extent) != 0 {
            let strides = &self.layout.strides;
            let axes = axes_where(strides.len(), |axis| strides[axis] != 0);
            self.extent.copy_from_slice(&block.extent);
            (self.walk, self.len) = (Walk::writing(&block.extent, axes, strides), block.len_along(axes));
        }
        self.layout.at(&block.start) - self.first
    }
}
