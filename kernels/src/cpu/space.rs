//! A kernel's iteration space, and how it is cut into blocks for the cache.

use crate::kernel::{Layout, Shape};

/// The elements of a block. A few registers of this many lanes fit the first-level cache.
pub(super) const BLOCK: usize = 2048;
/// The least work that is worth handing to another thread, in elements times steps.
pub(super) const GRAIN: usize = 1 << 18;
/// The side of a block that is read along one axis and written along another.
const SQUARE: usize = 64;

/// A set of axes, a bit for each. There are fewer than 64, since each has two positions or more.
pub(super) type Axes = u64;

/// The axes below `rank` for which `test` holds.
pub(super) fn axes_where(rank: usize, test: impl Fn(usize) -> bool) -> Axes {
    (0..rank).fold(0, |axes, axis| axes | Axes::from(test(axis)) << axis)
}

/// The axes on which two positions or extents differ.
#[inline]
pub(super) fn differences(a: &[usize], b: &[usize]) -> Axes {
    axes_where(a.len(), |axis| a[axis] != b[axis])
}

/// The members of `axes`, outermost first.
pub(super) fn members(axes: Axes) -> impl DoubleEndedIterator<Item = usize> {
    (0..(Axes::BITS - axes.leading_zeros()) as usize).filter(move |axis| axes >> axis & 1 == 1)
}

/// Positions, and where the kernel's buffers have each of them.
pub(super) struct Space {
    /// No size is 1, and no two neighbours could be one axis.
    pub(super) shape: Shape,
    /// The program's layouts, and then the output's.
    pub(super) layouts: Vec<Layout>,
    /// The extent of a whole block.
    pub(super) tile: Shape,
}

impl Space {
    /// Puts the axes in `order`. Blocks are runs of positions in that order.
    pub(super) fn new(shape: &[usize], order: &[usize], inputs: &[Layout], output: &Layout) -> Self {
        let given = || inputs.iter().chain([output]);
        let mut layouts: Vec<_> =
            given().map(|layout| Layout { offset: layout.offset, ..Layout::default() }).collect();
        let mut sizes = Shape::new();
        for &axis in order.iter().filter(|&&axis| shape[axis] > 1) {
            let continues = |(kept, given): (&Layout, &Layout)| {
                kept.strides.last() == Some(&given.strides[axis].wrapping_mul(shape[axis] as i64))
            };
            let outer = if layouts.iter().zip(given()).all(continues) { sizes.pop() } else { None };
            for (kept, given) in layouts.iter_mut().zip(given()) {
                kept.strides.truncate(sizes.len());
                kept.strides.push(given.strides[axis]);
            }
            sizes.push(outer.unwrap_or(1) * shape[axis]);
        }
        let mut space = Self { tile: Shape::from_elem(1, sizes.len()), shape: sizes, layouts };
        space.grow_tile(BLOCK);
        space
    }

    pub(super) fn rank(&self) -> usize {
        self.shape.len()
    }

    pub(super) fn output(&self) -> &Layout {
        &self.layouts[self.layouts.len() - 1]
    }

    pub(super) fn whole(&self) -> Region {
        Region { start: Shape::from_elem(0, self.rank()), extent: self.shape.clone() }
    }

    /// Lengthens the tile, innermost axis first, to at most `elements`.
    pub(super) fn grow_tile(&mut self, elements: usize) {
        for axis in (0..self.rank()).rev() {
            let others = self.tile.iter().product::<usize>() / self.tile[axis];
            self.tile[axis] = even_share(self.shape[axis], elements / others).max(self.tile[axis]);
            if self.tile[axis] < self.shape[axis] {
                break;
            }
        }
    }

    /// Makes each block whole rows of `len` positions, which some last axes hold exactly.
    pub(super) fn tile_rows(&mut self, len: usize) {
        self.tile.fill(1);
        self.grow_tile(BLOCK.max(len));
    }

    /// Makes the tile square if `layout` is contiguous along an outer axis, so that it uses whole
    /// cache lines. Blocks are then no longer runs of positions.
    pub(super) fn tile_transpose(&mut self, layout: usize) -> bool {
        let Some((inner, outer)) = self.layouts[layout].strides.split_last() else { return false };
        let Some(axis) = outer.iter().rposition(|stride| stride.abs() == 1).filter(|_| inner.abs() > 1)
        else {
            return false;
        };
        let last = outer.len();
        self.tile.fill(1);
        self.tile[axis] = self.shape[axis].min(SQUARE);
        self.tile[last] = self.shape[last].min(SQUARE);
        self.grow_tile(SQUARE * SQUARE);
        true
    }
}

/// The length, at most `most`, that cuts `size` into nearly equal pieces of whole vectors.
fn even_share(size: usize, most: usize) -> usize {
    if size <= most { size } else { size.div_ceil(size.div_ceil(most)).next_multiple_of(64).min(most) }
}

/// A box of positions.
#[derive(Clone)]
pub(super) struct Region {
    pub(super) start: Shape,
    pub(super) extent: Shape,
}

impl Region {
    pub(super) fn len(&self) -> usize {
        self.extent.iter().product()
    }

    /// The number of positions that differ only along `axes`.
    pub(super) fn len_along(&self, axes: Axes) -> usize {
        members(axes).map(|axis| self.extent[axis]).product()
    }

    /// The number of blocks that `tile` cuts this into.
    pub(super) fn count(&self, tile: &[usize]) -> usize {
        self.extent.iter().zip(tile).map(|(size, &tile)| size.div_ceil(tile)).product()
    }

    /// Calls `visit` with some of those blocks, which are numbered in row-major order.
    pub(super) fn visit(
        &self,
        tile: &[usize],
        numbers: std::ops::Range<usize>,
        mut visit: impl FnMut(&Region),
    ) {
        if numbers == (0..1) && self.extent.iter().zip(tile).all(|(size, tile)| size <= tile) {
            return visit(self);
        }
        let mut block = self.clone();
        let place = |block: &mut Region, axis: usize, offset: usize| {
            block.start[axis] = self.start[axis] + offset;
            block.extent[axis] = tile[axis].min(self.extent[axis] - offset);
        };
        let mut number = numbers.start;
        for axis in (0..tile.len()).rev() {
            let count = self.extent[axis].div_ceil(tile[axis]);
            place(&mut block, axis, number % count * tile[axis]);
            number /= count;
        }
        for _ in numbers {
            visit(&block);
            for axis in (0..tile.len()).rev() {
                let next = block.start[axis] - self.start[axis] + tile[axis];
                let wraps = next >= self.extent[axis];
                place(&mut block, axis, if wraps { 0 } else { next });
                if !wraps {
                    break;
                }
            }
        }
    }

    /// Calls `visit` with every block, in row-major order.
    pub(super) fn visit_all(&self, tile: &[usize], visit: impl FnMut(&Region)) {
        self.visit(tile, 0..self.count(tile), visit);
    }
}
