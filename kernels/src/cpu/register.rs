//! Aligned scratch memory, which each thread keeps from one kernel to the next.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

#[derive(Default)]
pub(super) struct Register(Vec<CacheLine>);

thread_local! {
    static SPARES: RefCell<Vec<Vec<CacheLine>>> = const { RefCell::new(Vec::new()) };
}

impl Register {
    /// The first `len` bytes, which were written before.
    #[inline]
    pub(super) fn bytes(&self, len: usize) -> &[u8] {
        &cast_slice(&self.0)[..len]
    }

    /// The first `len` bytes, which are arbitrary unless they were written before.
    #[inline]
    pub(super) fn bytes_mut(&mut self, len: usize) -> &mut [u8] {
        if size_of_val(&self.0[..]) < len {
            self.grow(len);
        }
        &mut cast_slice_mut(&mut self.0)[..len]
    }

    fn grow(&mut self, len: usize) {
        if self.0.is_empty() {
            self.0 = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        }
        self.0.resize(len.div_ceil(size_of::<CacheLine>()).max(self.0.len()), CacheLine::zeroed());
    }
}

impl Drop for Register {
    #[inline]
    fn drop(&mut self) {
        const MOST_SPARES: usize = 64;
        if !self.0.is_empty() {
            SPARES.with_borrow_mut(|spares| {
                spares.truncate(MOST_SPARES);
                spares.push(std::mem::take(&mut self.0));
            });
        }
    }
}
