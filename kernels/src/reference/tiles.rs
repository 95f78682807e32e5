//! Cuts an iteration space into parts for threads, and those into tiles that stay in a fast cache.

use ttir_tensor::DType;

use super::lanes::{Lanes, typed};
use super::memory::{Places, write};
use crate::kernel::{Layout, Shape, unravel};

/// The most positions of a tile.
const TILE: usize = 2048;
/// The columns of a tile that is read down its columns and written along its rows. Either is then a few cache lines.
const TURNED_COLUMNS: usize = 32;
/// A shorter axis makes poor columns.
const LONG: usize = 8;
/// A part with fewer positions than this stays on one thread.
const SHARE: usize = 32 << 10;

/// A box of positions.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) start: Shape,
    pub(super) sizes: Shape,
}

impl Part {
    pub(super) fn whole(shape: &[usize]) -> Self {
        Self { start: Shape::from_elem(0, shape.len()), sizes: shape.into() }
    }

    pub(super) fn len(&self) -> usize {
        self.sizes.iter().product()
    }

    /// The lowest and the highest value of `layout`.
    fn bounds(&self, layout: &Layout) -> (i64, i64) {
        Layout { offset: layout.at(&self.start), strides: layout.strides.clone() }.bounds(&self.sizes)
    }
}

/// The axes along which the rows and the columns of tiles follow one another, and the most of each.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    axes: [Option<usize>; 2],
    sizes: [usize; 2],
}

impl Tiling {
    /// Tiles of one row, which come in row-major order.
    pub(super) fn in_order(shape: &[usize]) -> Self {
        Self { axes: [None, shape.len().checked_sub(1)], sizes: [1, TILE] }
    }

    /// The tiles that suit `layouts`, for work that may be done in any order.
    pub(super) fn for_map<'l>(shape: &[usize], layouts: impl Iterator<Item = &'l Layout> + Clone) -> Self {
        let columns = longest_of_last(shape);
        let mut others = (0..shape.len()).filter(|&axis| Some(axis) != columns && shape[axis] > 1);
        let turned = others.clone().rfind(|&axis| is_turned([Some(axis), columns], layouts.clone()));
        Self::new(shape, [turned.or(others.next_back()), columns], turned.is_some())
    }

    /// Each column has one total of the first `kept` axes, and meets its values in row-major order.
    pub(super) fn for_reduce(shape: &[usize], kept: usize, layouts: &[Layout]) -> Self {
        let axes = [(kept..shape.len()).next_back(), longest_of_last(&shape[..kept])];
        Self::new(shape, axes, is_turned(axes, layouts.iter()))
    }

    fn new(shape: &[usize], axes: [Option<usize>; 2], is_turned: bool) -> Self {
        let [rows, columns] = axes.map(|axis| axis.map_or(1, |axis| shape[axis]));
        let columns = columns.min(if is_turned { TURNED_COLUMNS.max(TILE / rows) } else { TILE });
        Self { axes, sizes: [rows.min(TILE / columns), columns] }
    }

    /// The same columns in one row.
    pub(super) fn first_row(self) -> Self {
        Self { axes: [None, self.axes[1]], sizes: [1, self.sizes[1]] }
    }

    /// How far a tile reaches along `axis`.
    fn reach(&self, axis: usize) -> usize {
        self.axes.iter().position(|&own| own == Some(axis)).map_or(1, |side| self.sizes[side])
    }

    /// The tiles of `part`, in the row-major order of their first positions.
    pub(super) fn tiles(self, part: &Part) -> impl Iterator<Item = Tile> {
        let counts: Shape =
            part.sizes.iter().enumerate().map(|(axis, size)| size.div_ceil(self.reach(axis))).collect();
        (0..counts.iter().product()).map(move |index| {
            let mut tile = Part { start: unravel(index, &counts), sizes: part.sizes.clone() };
            for (axis, (start, size)) in tile.start.iter_mut().zip(&mut tile.sizes).enumerate() {
                let passed = *start * self.reach(axis);
                (*start, *size) = (part.start[axis] + passed, self.reach(axis).min(*size - passed));
            }
            Tile { part: tile, axes: self.axes }
        })
    }

    /// Calls `work` on parts of `part`, on several threads if they are written to different stretches of `out`.
    /// Each position stands for `cost` of them.
    pub(super) fn share(
        self,
        part: Part,
        cost: usize,
        out: Stretch<'_>,
        work: &(dyn Fn(&Part, Stretch<'_>) + Sync),
    ) {
        let axis = (0..part.sizes.len()).find(|&axis| part.sizes[axis] > self.reach(axis));
        let Some(axis) = axis.filter(|_| part.len().saturating_mul(cost) > SHARE) else {
            return work(&part, out);
        };
        let (half, [mut low, mut high]) =
            ((part.sizes[axis] / 2).next_multiple_of(self.reach(axis)), [part.clone(), part.clone()]);
        (low.sizes[axis], high.sizes[axis]) = (half, part.sizes[axis] - half);
        high.start[axis] += half;
        let border = high.bounds(out.layout).0;
        if low.bounds(out.layout).1 >= border {
            return work(&part, out);
        }
        let (before, after) = out.bytes.split_at_mut((border - out.first) as usize * out.dtype.size());
        let (before, after) =
            (Stretch { bytes: before, ..out }, Stretch { bytes: after, first: border, ..out });
        rayon::join(|| self.share(low, cost, before, work), || self.share(high, cost, after, work));
    }
}

/// The last axis that is long, or else the longest.
fn longest_of_last(shape: &[usize]) -> Option<usize> {
    (0..shape.len()).max_by_key(|&axis| shape[axis].min(LONG))
}

/// Whether any of `layouts` runs down the columns.
fn is_turned<'l>(axes: [Option<usize>; 2], mut layouts: impl Iterator<Item = &'l Layout>) -> bool {
    layouts.any(|layout| matches!(strides(axes, layout), [1, ..-1 | 2..]))
}

fn strides(axes: [Option<usize>; 2], layout: &Layout) -> [i64; 2] {
    axes.map(|axis| axis.map_or(0, |axis| layout.strides[axis]))
}

/// A rectangle of positions.
pub(super) struct Tile {
    pub(super) part: Part,
    axes: [Option<usize>; 2],
}

impl Tile {
    pub(super) fn places(&self, layout: &Layout) -> Places {
        let columns = self.axes[1].map_or(1, |axis| self.part.sizes[axis]);
        Places { first: layout.at(&self.part.start), strides: strides(self.axes, layout), columns }
    }

    /// This tile of the first axes of `shape`, with all positions along the others.
    pub(super) fn extended(&self, shape: &[usize]) -> Part {
        let mut part = self.part.clone();
        part.start.resize(shape.len(), 0);
        part.sizes.extend_from_slice(&shape[part.sizes.len()..]);
        part
    }
}

/// The elements of an output from place `first` on.
pub(super) struct Stretch<'o> {
    bytes: &'o mut [u8],
    dtype: DType,
    layout: &'o Layout,
    first: i64,
}

impl<'o> Stretch<'o> {
    pub(super) fn whole(bytes: &'o mut [u8], dtype: DType, layout: &'o Layout) -> Self {
        Self { bytes, dtype, layout, first: 0 }
    }

    pub(super) fn write(&mut self, tile: &Tile, values: &Lanes) {
        let places = tile.places(self.layout);
        let places = Places { first: places.first - self.first, ..places };
        typed!(values, values => write(values, places, self.dtype, self.bytes));
    }
}
