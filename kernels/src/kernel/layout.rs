//! Where each position of an iteration space lies in a flat buffer.

use smallvec::SmallVec;

/// The size of each axis of a tensor or of an iteration space. It dereferences to `[usize]`.
pub type Shape = SmallVec<[usize; 6]>;

/// Maps a position to `offset + sum(position[axis] * strides[axis])`, counted in elements.
/// Strides may be zero or negative.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Layout {
    /// The value at the origin.
    pub offset: i64,
    /// One step for each axis.
    pub strides: SmallVec<[i64; 6]>,
}

impl Layout {
    /// The row-major layout of `shape`.
    #[inline]
    pub fn contiguous(shape: &[usize]) -> Self {
        let mut strides = SmallVec::<[i64; 6]>::from_elem(1, shape.len());
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis].saturating_mul(shape[axis] as i64);
        }
        Self { offset: 0, strides }
    }

    /// The value at `position`.
    #[inline]
    pub fn at(&self, position: &[usize]) -> i64 {
        position.iter().zip(&self.strides).fold(self.offset, |sum, (&at, stride)| sum + at as i64 * stride)
    }

    /// The lowest and highest value over `shape`, which must have no empty axis.
    #[inline]
    pub fn bounds(&self, shape: &[usize]) -> (i64, i64) {
        shape.iter().zip(&self.strides).fold((self.offset, self.offset), |(low, high), (&size, stride)| {
            let reach = (size as i64 - 1) * stride;
            (low + reach.min(0), high + reach.max(0))
        })
    }
}

/// The position of the element that comes `index`th in row-major order.
#[inline]
pub fn unravel(mut index: usize, shape: &[usize]) -> Shape {
    let mut position = Shape::from_elem(0, shape.len());
    for (at, &size) in position.iter_mut().zip(shape).rev() {
        (index, *at) = (index / size, index % size);
    }
    position
}
