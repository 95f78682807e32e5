//! The sums of products that Matmul and Conv share:
//! `out[batch, row, column] = sum of a[batch, row, tap, depth] * b[batch, column, tap, depth]`.

use ttir_kernels::kernel::{Combiner, Layout};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;

use super::grid::{self, LOOP_BUDGET};
use super::totals::Totals;
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

/// The three addresses, and the three coordinates of a convolution's input.
const WALKS: [&str; 6] = ["a", "b", "out", "z", "y", "x"];
/// Operating systems reset a GPU that spends seconds on one dispatch.
pub(super) const MOST_PRODUCTS: u64 = 1 << 36;
/// The invocations in a workgroup of the blocked kernel: few, so that a small product still uses all cores.
const BLOCKS_PER_WORKGROUP: usize = 32;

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

    /// Fills a buffer from products that each write their own part of it.
    pub(super) fn compute(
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
            let (name, suffix) = (types::wgsl(scalar), types::suffix(scalar));
            shader.add(format!("alias T = {name};\nalias Quad = array<T, 4>;"));
            let blocking = Blocking::choose(piece, hardware);
            blocking.declare(piece, shader, suffix);
            blocking.workgroups(piece)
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

/// The group that keeps a piece from being one dispatch.
fn too_long(piece: &Space, hardware: bool, most_workgroups: usize) -> Option<&'static str> {
    let longest = |groups: &[&'static str]| groups.iter().copied().max_by_key(|group| piece.count(group));
    // Neither kernel loops more than once for a term, and tiles pad the depth by up to 16.
    if piece.count("taps") * (piece.count("depth") + 16) > LOOP_BUDGET {
        longest(&["depth", "taps"])
    } else if piece.steps() > MOST_PRODUCTS
        || Blocking::choose(piece, hardware).workgroups(piece) > most_workgroups
    {
        longest(&["columns", "rows", "batch"])
    } else {
        None
    }
}

/// How the output is shared out.
#[derive(Clone, Copy)]
enum Blocking {
    /// Each invocation loads its own operands, for a block of `rows` by `columns` sums in registers.
    /// Software adapters gain nothing from workgroup memory.
    Registers { rows: usize, columns: usize },
    /// 16 by 16 invocations share their operands in workgroup memory; each has `span` by `span` sums.
    Tiles { span: usize },
}

impl Blocking {
    fn choose(piece: &Space, hardware: bool) -> Self {
        let (rows, columns) = (piece.count("rows"), piece.count("columns"));
        let wide = piece.operands[0].buffer.dtype().size() == 8;
        if hardware && rows.min(columns) > 4 {
            // Large tiles only where there are enough of them to fill a large GPU.
            let plenty = rows.min(columns) >= 128 && piece.count("batch") * rows * columns >= 1 << 21;
            return Self::Tiles { span: if plenty && !wide { 8 } else { 4 } };
        }
        // Larger blocks run faster, but Mesa 22 compiles 8 x 8 in 0.5 s, 16 x 8 in 2 s and 16 x 16 in 12 s.
        let (most_rows, most_columns) = match piece.steps().ilog2() {
            26.. if !hardware && !wide => (16, 8),
            22.. if !hardware && !wide => (8, 8),
            _ => (4, 4),
        };
        let side = |count: usize, most| if count == 1 { 1 } else { count.next_power_of_two().clamp(4, most) };
        Self::Registers { rows: side(rows, most_rows), columns: side(columns, most_columns) }
    }

    fn workgroups(self, piece: &Space) -> usize {
        let blocks = |rows: usize, columns: usize| {
            piece.count("batch")
                * piece.count("rows").div_ceil(rows)
                * piece.count("columns").div_ceil(columns)
        };
        match self {
            Self::Registers { rows, columns } => blocks(rows, columns).div_ceil(BLOCKS_PER_WORKGROUP),
            Self::Tiles { span } => blocks(16 * span, 16 * span),
        }
    }

    fn declare(self, piece: &mut Space, shader: &mut Shader, suffix: &str) {
        let (kernel, rows, columns, step) = match self {
            Self::Registers { rows, columns } => {
                shader.constant("BLOCKS_PER_WORKGROUP", BLOCKS_PER_WORKGROUP);
                (
                    include_str!("product_registers.wgsl"),
                    rows,
                    columns,
                    if piece.count("depth") == 1 { 1 } else { 4 },
                )
            }
            Self::Tiles { span } => (include_str!("product_tiles.wgsl"), span, span, 4),
        };
        for (name, value) in [("ROWS", rows), ("COLUMNS", columns), ("STEP", step)] {
            shader.constant(name, value);
        }
        declare_fetch(piece, shader, 0, "rows", rows >= 4 && step == 4);
        declare_fetch(piece, shader, 1, "columns", columns >= 4 && step == 4);
        shader.unroll(&kernel.replace("$t", suffix), &[("$d", step), ("$r", rows), ("$c", columns)]);
    }
}

/// Declares `fetch_a` or `fetch_b`, which gives four elements: along the depth, or across four
/// lines (rows of `a`, columns of `b`) if `a_ACROSS` or `b_ACROSS` is true.
fn declare_fetch(piece: &mut Space, shader: &mut Shader, operand: usize, lines: &str, may_cross: bool) {
    let coordinates = piece.walks[Product::FIRST_COORDINATE..].iter().step_by(2).filter(|_| operand == 0);
    let guards: Vec<_> =
        coordinates.map(|walk| format!("line.{0} + tap.{0} < line.{0}_bound", walk.name)).collect();
    let along = has_quads(piece, operand, "depth");
    let across = !along && may_cross && guards.is_empty() && has_quads(piece, operand, lines);
    let template = if along || across {
        piece.operands[operand].access = Access::ReadQuads;
        include_str!("product_fetch_quad.wgsl")
    } else {
        include_str!("product_fetch.wgsl")
    };
    let inside = if guards.is_empty() { "true".to_owned() } else { guards.join(" && ") };
    shader.add(format!("const {}_ACROSS = {across};", WALKS[operand]));
    shader.unroll(&template.replace("$x", WALKS[operand]).replace("$inside", &inside), &[("$d", 4)]);
}

/// Whether an operand is aligned runs of four consecutive elements along a group's last axis.
fn has_quads(piece: &Space, operand: usize, group: &str) -> bool {
    let (layout, last) = (&piece.walks[operand].layout, piece.axes(group).end - 1);
    let aligned = |axis: usize| axis == last || piece.shape[axis] == 1 || layout.strides[axis] % 4 == 0;
    piece.operands[operand].buffer.dtype().size() <= 4
        && layout.strides[last] == 1
        && piece.shape[last].is_multiple_of(4)
        && layout.offset % 4 == 0
        && (0..piece.shape.len()).all(aligned)
}
