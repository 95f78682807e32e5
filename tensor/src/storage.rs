//! Shared, aligned bytes in host memory.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::block::Block;
use crate::OutOfMemory;

/// Bytes in host memory: our own, or part of something else, such as a mapped file.
/// Clones share them, and a write to shared bytes copies them first.
#[derive(Clone, Default)]
pub struct Storage(Repr);

#[derive(Clone, Default)]
enum Repr {
    #[default]
    Empty,
    Owned(Arc<Block>),
    Borrowed(Arc<dyn AsRef<[u8]> + Send + Sync>, Range<usize>),
}

impl Storage {
    /// `len` bytes with arbitrary values, aligned for every element type.
    pub fn allocate(len: usize) -> Result<Self, OutOfMemory> {
        Ok(Self(Repr::Owned(Arc::new(Block::allocate(len)?))))
    }

    /// A copy of `bytes`, aligned for every element type.
    pub fn copied(bytes: &[u8]) -> Result<Self, OutOfMemory> {
        const SHARE: usize = 2 << 20;
        let mut copy = Self::allocate(bytes.len())?;
        match copy.bytes_mut()? {
            to if to.len() <= SHARE => to.copy_from_slice(bytes),
            to => to
                .par_chunks_mut(SHARE)
                .zip(bytes.par_chunks(SHARE))
                .for_each(|(to, from)| to.copy_from_slice(from)),
        }
        Ok(copy)
    }

    /// Part of `owner`'s bytes, without a copy; `None` if `range` lies outside them.
    pub fn borrowed(owner: Arc<dyn AsRef<[u8]> + Send + Sync>, range: Range<usize>) -> Option<Self> {
        (*owner).as_ref().get(range.clone())?;
        Some(Self(Repr::Borrowed(owner, range)))
    }

    /// The bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Empty => &[],
            Repr::Owned(block) => block.bytes(),
            Repr::Borrowed(owner, range) => &(**owner).as_ref()[range.clone()],
        }
    }

    /// The bytes, for writing. They are copied first unless they are ours alone.
    pub fn bytes_mut(&mut self) -> Result<&mut [u8], OutOfMemory> {
        if !matches!(&self.0, Repr::Owned(block) if Arc::strong_count(block) == 1) {
            *self = Self::copied(self.bytes())?;
        }
        match &mut self.0 {
            Repr::Owned(block) => Ok(Arc::get_mut(block).expect("no clone exists").bytes_mut()),
            _ => unreachable!("the bytes were just copied"),
        }
    }

    /// Has the system map the pages of `range` now, if they may be a file's. A prefetch of a page that
    /// is not mapped does nothing, so a kernel would wait for the memory that follows every fault.
    pub fn map_pages(&self, range: Range<usize>) {
        const SHARE: usize = 1 << 20;
        match &self.bytes()[range] {
            _ if !matches!(self.0, Repr::Borrowed(..)) => {}
            bytes if bytes.len() <= SHARE => touch_pages(bytes),
            bytes => bytes.par_chunks(SHARE).for_each(touch_pages),
        }
    }

    /// The bytes as elements. It panics unless they are whole and aligned, as a tensor's are.
    pub(crate) fn elements<T: bytemuck::Pod>(&self) -> &[T] {
        if self.bytes().is_empty() { &[] } else { bytemuck::cast_slice(self.bytes()) }
    }

    /// These bytes, or a copy if their address is no multiple of `alignment`.
    pub fn aligned(self, alignment: usize) -> Result<Self, OutOfMemory> {
        match self.bytes().as_ptr().addr() % alignment {
            0 => Ok(self),
            _ => Self::copied(self.bytes()),
        }
    }
}

/// Reads enough of `bytes` for all their pages to be mapped, which takes a third of the time of asking for it.
pub(crate) fn touch_pages(bytes: &[u8]) {
    /// What Linux maps around a fault.
    const WINDOW: usize = 64 << 10;
    std::hint::black_box(bytes.iter().step_by(WINDOW).chain(bytes.last()).fold(0, |all, byte| all | byte));
}

impl AsRef<[u8]> for Storage {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

impl fmt::Debug for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Storage({} bytes)", self.bytes().len())
    }
}
