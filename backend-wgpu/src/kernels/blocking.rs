//! How the sums of a [`Product`](super::product::Product) are shared out over invocations.

use ttir_tensor::DType;

use super::fetch;
use crate::shader::{Shader, types};
use crate::space::Space;

/// The invocations in a workgroup of the blocked kernel: few, so that a small product still uses all cores.
const BLOCKS_PER_WORKGROUP: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Blocking {
    /// Each invocation loads its own operands, for a block of `rows` by `columns` sums in registers.
    /// Software adapters gain nothing from workgroup memory.
    Registers { rows: usize, columns: usize },
    /// A grid of invocations share their operands in workgroup memory; each has `span` by `span` sums.
    Tiles { row_lanes: usize, span: usize },
}

impl Blocking {
    /// The terms that a tile holds of each sum.
    pub(super) const TILE_DEPTH: usize = 16;

    /// The rows, the columns, and the number of independent products.
    pub(super) fn sides(piece: &Space) -> [usize; 3] {
        ["rows", "columns", "batch"].map(|group| piece.count(group))
    }

    /// The invocations along the columns of a tile.
    pub(super) const COLUMN_LANES: usize = 16;

    /// The tiles for a real GPU, unless a side is too short for any.
    pub(super) fn tiles([rows, columns, batch]: [usize; 3], factors: DType) -> Option<Self> {
        // Large tiles only where there are enough of them to fill a large GPU.
        let plenty = rows.min(columns) >= 128 && batch * rows * columns >= 1 << 21;
        let span = if plenty && factors.size() < 8 { 8 } else { 4 };
        (rows.min(columns) > 4).then_some(Self::Tiles { row_lanes: if rows <= 32 { 8 } else { 16 }, span })
    }

    pub(super) fn choose(piece: &Space, hardware: bool) -> Self {
        let (sides @ [rows, columns, _], factors) = (Self::sides(piece), piece.operands[0].buffer.dtype());
        if let Some(tiles) = Self::tiles(sides, factors).filter(|_| hardware) {
            return tiles;
        }
        // Larger blocks run faster, but Mesa 22 compiles 8 x 8 in 0.5 s, 16 x 8 in 2 s and 16 x 16 in 12 s.
        let (most_rows, most_columns) = match piece.steps().ilog2() {
            _ if hardware || factors.size() == 8 => (4, 4),
            26.. => (16, 8),
            22.. => (8, 8),
            _ => (4, 4),
        };
        let side = |count: usize, most| if count == 1 { 1 } else { count.next_power_of_two().clamp(4, most) };
        Self::Registers { rows: side(rows, most_rows), columns: side(columns, most_columns) }
    }

    pub(super) fn workgroups(self, [all_rows, all_columns, batch]: [usize; 3]) -> usize {
        let blocks = |rows, columns| batch * all_rows.div_ceil(rows) * all_columns.div_ceil(columns);
        match self {
            Self::Registers { rows, columns } => blocks(rows, columns).div_ceil(BLOCKS_PER_WORKGROUP),
            Self::Tiles { row_lanes, span } => blocks(row_lanes * span, Self::COLUMN_LANES * span),
        }
    }

    /// Completes the shader. An element of `a` is zero unless all `guards` hold.
    pub(super) fn declare(self, piece: &mut Space, shader: &mut Shader, guards: &[String]) {
        let scalar = piece.operands[0].buffer.dtype().scalar();
        fetch::declare_types(shader, scalar);
        let (rows, columns, step) = match self {
            Self::Registers { rows, columns } => {
                (rows, columns, if piece.count("depth") == 1 { 1 } else { 4 })
            }
            Self::Tiles { span, .. } => (span, span, 4),
        };
        for (name, value) in [("ROWS", rows), ("COLUMNS", columns), ("STEP", step)] {
            shader.constant(name, value);
        }
        // A fetch gives four terms of one line (a row of `a`, a column of `b`), or one term of four lines.
        for (operand, lines, count, guards) in [("a", "rows", rows, guards), ("b", "columns", columns, &[])] {
            let along = piece.has_quads(operand, "depth");
            let may_cross = count >= 4 && step == 4 && guards.is_empty();
            let across = !along && may_cross && piece.has_quads(operand, lines);
            if along || across {
                piece.use_quads(operand);
            }
            shader.add(format!("const {operand}_ACROSS = {across};"));
            fetch::declare(shader, piece, operand, "depth", guards);
        }
        let mut markers = vec![("$d", step), ("$r", rows), ("$c", columns)];
        let kernel = match self {
            Self::Registers { .. } => {
                shader.constant("BLOCKS_PER_WORKGROUP", BLOCKS_PER_WORKGROUP);
                include_str!("product_registers.wgsl").to_owned()
            }
            Self::Tiles { row_lanes, span } => {
                let [a_fetches, b_fetches] = Self::declare_tiles(shader, row_lanes, [span; 2]);
                markers.extend([("$f", a_fetches), ("$g", b_fetches), ("$q", span / 4)]);
                let delivery = if !piece.resumes() && piece.has_quads("out", "columns") {
                    piece.use_quads("out");
                    "deliver(at.out, quad);"
                } else {
                    "for (var n = 0u; n < min(4u, left); n++) { deliver(beside_columns(at, n).out, quad[n]); }"
                };
                include_str!("product_tiles.wgsl").replace("$output", delivery)
            }
        };
        shader.unroll(&kernel.replace("$t", types::suffix(scalar)), &markers);
    }

    /// Declares the tiles in workgroup memory, for invocations that have `spans` lines of each. Gives how many
    /// quads each invocation fetches to fill them.
    pub(super) fn declare_tiles(shader: &mut Shader, row_lanes: usize, spans: [usize; 2]) -> [usize; 2] {
        shader.constant("TILE_DEPTH", Self::TILE_DEPTH);
        shader.constant("ROW_LANES", row_lanes);
        shader.constant("COLUMN_LANES", Self::COLUMN_LANES);
        shader.add(include_str!("tiles.wgsl"));
        [Self::TILE_DEPTH / 4 * spans[0] / Self::COLUMN_LANES, Self::TILE_DEPTH / 4 * spans[1] / row_lanes]
    }
}
