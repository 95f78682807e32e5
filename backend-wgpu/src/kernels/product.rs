//! The sums of products that Matmul and Conv share:
//! `out[batch, row, column] = sum of a[batch, row, tap, depth] * b[batch, column, tap, depth]`.

use ttir_kernels::kernel::{Combiner, Layout};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;

use super::blocking::Blocking;
use super::grid::{self, LOOP_BUDGET, MOST_PRODUCTS, parts_to_fill};
use super::totals::Totals;
use super::{program, reduce};
use crate::device::Device;
use crate::space::{Access, Role, Space};

/// The three addresses, and the three coordinates of a convolution's input.
const WALKS: [&str; 6] = ["a", "b", "out", "z", "y", "x"];
/// A part of a split sum has at least this many terms, which makes its partial total cheap beside them.
const FEWEST_TERMS: usize = 256;

/// An axis, with a stride for each of [`WALKS`].
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) size: usize,
    pub(super) strides: [i64; 6],
}

impl Axis {
    pub(super) fn new(size: usize, [a, b, out]: [i64; 3]) -> Self {
        Self { size, strides: [a, b, out, 0, 0, 0] }
    }
}

#[derive(Clone)]
pub(super) struct Product {
    pub(super) batch: Vec<Axis>,
    pub(super) rows: Vec<Axis>,
    pub(super) columns: Axis,
    pub(super) taps: Vec<Axis>,
    pub(super) depth: Axis,
    /// Where each of [`WALKS`] starts.
    pub(super) offsets: [i64; 6],
    /// `a` is zero wherever a coordinate is negative, or not below its bound.
    pub(super) bounds: [usize; 3],
}

impl Product {
    /// The number of the first walk that is no address.
    pub(super) const FIRST_COORDINATE: usize = 3;

    /// Fills a buffer from products of one depth that each write their own part of it.
    pub(super) fn compute(
        device: &mut Device,
        products: &[Self],
        [a, b]: [&Buffer; 2],
        dtype: DType,
        len: usize,
    ) -> Result<Buffer, BackendError> {
        let (whole, part) = (products[0].depth.size, products[0].depth_of_a_part(a, device.hardware));
        if part == whole {
            return Self::sums(device, products, [a, b], dtype, len);
        }
        // The parts are added in a fixed order, so results repeat exactly.
        let parts = whole.div_ceil(part);
        let split: Vec<_> = products.iter().flat_map(|product| product.split(part, len)).collect();
        let partials = Self::sums(device, &split, [a, b], a.dtype().scalar().dtype(), parts * len)?;
        let partials = program::load(&partials, grid::layout(0, &[1, len]));
        reduce::combine(device, &[len, parts], 1, &partials, Combiner::Sum, dtype)
    }

    /// The rows, the columns, and the number of independent products.
    fn sides(&self) -> [usize; 3] {
        [count(&self.rows), self.columns.size, count(&self.batch)]
    }

    /// All of the depth, unless splitting it gives work to a GPU that the tiles alone would leave idle.
    fn depth_of_a_part(&self, a: &Buffer, hardware: bool) -> usize {
        let (whole, step) = (self.depth.size, Blocking::TILE_DEPTH);
        let Some(tiles) = Blocking::tiles(self.sides(), a.dtype()).filter(|_| hardware) else { return whole };
        let least = FEWEST_TERMS.div_ceil(count(&self.taps)).next_multiple_of(step);
        let parts = parts_to_fill(tiles.workgroups(self.sides()));
        if parts == 1 || whole < 2 * least {
            return whole;
        }
        // What is left over would take a dispatch of its own.
        let most = (whole / parts / step * step).max(least);
        let mut shorter = (least.max(most / 2)..=most).rev().step_by(step);
        shorter.find(|&part| whole.is_multiple_of(part)).unwrap_or(most)
    }

    /// The products that sum each `part` of the depth apart, into outputs that lie `len` apart.
    fn split(&self, part: usize, len: usize) -> impl Iterator<Item = Self> {
        let [a, b, ..] = self.depth.strides.map(|stride| stride * part as i64);
        let parts = Axis::new(self.depth.size / part, [a, b, len as i64]);
        let (mut whole, mut rest) = (self.clone(), self.clone());
        whole.batch.insert(0, parts);
        whole.depth.size = part;
        rest.depth.size %= part;
        for (offset, stride) in rest.offsets.iter_mut().zip(parts.strides) {
            *offset += stride * parts.size as i64;
        }
        [whole, rest].into_iter().filter(|product| product.depth.size > 0)
    }

    fn sums(
        device: &mut Device,
        products: &[Self],
        [a, b]: [&Buffer; 2],
        dtype: DType,
        len: usize,
    ) -> Result<Buffer, BackendError> {
        let (scalar, hardware) = (a.dtype().scalar(), device.hardware);
        let plan = |device: &Device, out: &Buffer| {
            let most = device.limits.workgroups as usize;
            let cut = |product: &Self| {
                product
                    .space([a, b, out])
                    .cut(device.limits.binding_bytes, |piece| too_long(piece, hardware, most))
            };
            Ok(products.iter().map(cut).collect::<Result<Vec<_>, _>>()?.concat())
        };
        Totals { scalar, combiner: Combiner::Sum, dtype, len }.compute(device, plan, |piece, shader| {
            let coordinates = piece.walks[Self::FIRST_COORDINATE..].iter().step_by(2);
            let guards: Vec<_> =
                coordinates.map(|walk| format!("line.{0} + tap.{0} < line.{0}_bound", walk.name)).collect();
            let blocking = Blocking::choose(piece, hardware);
            blocking.declare(piece, shader, &guards);
            blocking.workgroups(Blocking::sides(piece))
        })
    }

    fn space(&self, buffers: [&Buffer; 3]) -> Space {
        let groups = [
            ("batch", Role::Parallel, &self.batch[..]),
            ("rows", Role::Parallel, &self.rows),
            ("columns", Role::Parallel, &[self.columns]),
            ("taps", Role::Folded, &self.taps),
            ("depth", Role::Folded, &[self.depth]),
        ];
        let mut space = Space::default();
        for (name, role, axes) in groups {
            space.group(name, role, &axes.iter().map(|axis| axis.size).collect::<Vec<_>>());
        }
        let layout = |walk: usize| Layout {
            offset: self.offsets[walk],
            strides: groups.iter().flat_map(|group| group.2).map(|axis| axis.strides[walk]).collect(),
        };
        for (walk, access) in [Access::Read, Access::Read, Access::Write].into_iter().enumerate() {
            space.view(WALKS[walk], buffers[walk], access, &layout(walk));
        }
        for (walk, bound) in (Self::FIRST_COORDINATE..).zip(self.bounds) {
            let (low, high) = layout(walk).bounds(&space.shape);
            if low < 0 || high >= bound as i64 {
                space.walk(WALKS[walk], None, &layout(walk));
                space.walk(format!("{}_bound", WALKS[walk]), None, &grid::layout(bound, &[]));
            }
        }
        space
    }
}

fn count(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.size).product()
}

/// The group that keeps a piece from being one dispatch.
fn too_long(piece: &Space, hardware: bool, most_workgroups: usize) -> Option<&'static str> {
    let longest = |groups: &[&'static str]| groups.iter().copied().max_by_key(|group| piece.count(group));
    // Neither kernel loops more than once for a term, and tiles pad the depth by up to 16.
    if piece.count("taps") * (piece.count("depth") + 16) > LOOP_BUDGET {
        longest(&["depth", "taps"])
    } else if piece.steps() > MOST_PRODUCTS
        || Blocking::choose(piece, hardware).workgroups(Blocking::sides(piece)) > most_workgroups
    {
        longest(&["columns", "rows", "batch"])
    } else {
        None
    }
}
