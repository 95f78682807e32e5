//! Attention. A workgroup takes some queries through the keys a tile at a time, and keeps only their largest score,
//! their total weight and their weighted values so far.
//!
//! Where queries are few, or keys too many for one dispatch, the keys are split into parts. Each is an attention of its
//! own, and their results are weighed afterwards.

use ttir_kernels::kernel::{Attention, AttentionSize, Binary, Combiner, Layout, Rows, Step, Unary, View};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::blocking::Blocking;
use super::grid::{LOOP_BUDGET, MOST_PRODUCTS, layout, parts_to_fill};
use super::program::{self, push};
use super::team::Team;
use super::tiled::Tiled;
use super::{fetch, reduce, rows};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, GRANULE, Role, Space};

/// The invocations that share four queries. Each has four keys of a tile.
const COLUMN_LANES: usize = Blocking::COLUMN_LANES;
const TILE_KEYS: usize = 4 * COLUMN_LANES;
/// A part that is only there to fill the device has at least this many keys.
const FEWEST_KEYS: usize = 256;
const WIDEST: usize = 4096;

pub(crate) fn supports_attention(device: &Device, size: AttentionSize) -> bool {
    let row_bytes = (size.width * size_of::<f32>()) as u64;
    device.has_room_for_tiles
        && size.width <= WIDEST
        && row_bytes + 2 * GRANULE <= device.limits.binding_bytes
        && size.keys <= i32::MAX as usize
}

pub(super) fn attention(device: &mut Device, kernel: &Attention) -> Result<Buffer, BackendError> {
    let AttentionSize { queries, keys, width, value_width } = kernel.size;
    if !supports_attention(device, kernel.size) {
        return Err(BackendError::Unsupported(format!(
            "an attention of {:?} exceeds the GPU's limits",
            kernel.size
        )));
    }
    let query = with_whole_rows(device, &kernel.query, &kernel.batch, [queries, width])?;
    let key = with_whole_rows(device, &kernel.key, &kernel.batch, [keys, width])?;
    let mut plan = Plan { kernel, query, key, part: keys };
    plan.part = plan.keys_of_a_part(device);

    let (rows, parts) = (kernel.batch.iter().product::<usize>() * queries, keys.div_ceil(plan.part));
    let out =
        device.allocate(if parts == 1 { kernel.output } else { DType::F32 }, parts * rows * value_width)?;
    let scores = (parts > 1).then(|| device.allocate(DType::F32, 2 * parts * rows)).transpose()?;
    let most = device.limits.workgroups as usize;
    let space = plan.space(&out, scores.as_ref());
    for mut piece in space.cut(device.limits.binding_bytes, |piece| too_long(piece, most))? {
        let shader = plan.shader(&mut piece, scores.is_some(), device.subgroups);
        piece.own_steps = Some(products(&piece));
        device.dispatch(&piece, shader, workgroups(&piece))?;
    }
    match scores {
        Some(scores) => weighed(device, &out, &scores, [rows, value_width, parts], kernel.output),
        None => Ok(out),
    }
}

/// The same matrices, copied if one row spans more than a binding.
fn with_whole_rows(
    device: &mut Device,
    view: &View,
    batch: &[usize],
    [rows, width]: [usize; 2],
) -> Result<View, BackendError> {
    let tiled = Tiled::new(device, view, batch, [(rows, 1), (width, width)])?;
    Ok(View { layout: tiled.layout(|[row, _, _, element]| [row, element]), buffer: tiled.buffer })
}

struct Plan<'k> {
    kernel: &'k Attention,
    query: View,
    key: View,
    /// The keys of each part but the last.
    part: usize,
}

impl Plan<'_> {
    /// The batch axes along which keys or values differ, and the others, whose queries are more rows for the same keys.
    fn batch_axes(&self) -> (Vec<usize>, Vec<usize>) {
        let differs =
            |&axis: &usize| [&self.key, &self.kernel.value].iter().any(|it| it.layout.strides[axis] != 0);
        (0..self.kernel.batch.len()).partition(differs)
    }

    fn keys_of_a_part(&self, device: &Device) -> usize {
        let Attention { ref batch, size, ref value, ref mask, .. } = *self.kernel;
        let (rank, binding) = (batch.len(), device.limits.binding_bytes);
        let bytes = |view: &View, axis: usize| {
            view.layout.strides[axis].unsigned_abs() * view.buffer.dtype().size() as u64
        };
        // The keys that fit one binding beside `row_bytes`, if each lies further on along `axis`.
        let fitting = |view: &View, axis: usize, row_bytes: u64| {
            let room = binding.saturating_sub(row_bytes + 2 * GRANULE);
            room.checked_div(bytes(view, axis)).map_or(usize::MAX, |further| further as usize + 1)
        };
        let value_row = (bytes(value, rank + 1) * (size.value_width as u64 - 1)).min(binding / 2);
        let possible = fitting(&self.key, rank, bytes(&self.key, rank + 1) * (size.width as u64 - 1))
            .min(fitting(value, rank, value_row))
            .min(mask.as_ref().map_or(usize::MAX, |mask| fitting(mask, rank + 1, 0)))
            .min(LOOP_BUDGET / (size.width / 2 + 48) * TILE_KEYS);

        let (own, shared) = self.batch_axes();
        let count = |axes: &[usize]| axes.iter().map(|&axis| batch[axis]).product::<usize>();
        let tiles =
            count(&own) * tiles([count(&shared) * size.queries, size.value_width]).iter().product::<usize>();
        let parts = if device.hardware { parts_to_fill(tiles) } else { 1 };
        let wanted = size.keys.div_ceil(parts).max(FEWEST_KEYS).next_multiple_of(TILE_KEYS);
        wanted.min(possible).min(size.keys)
    }

    /// `scores` gets each part's largest score and total weight, side by side.
    fn space(&self, out: &Buffer, scores: Option<&Buffer>) -> Space {
        let Attention { ref batch, size, ref value, ref mask, ref visible, ref sink, .. } = *self.kernel;
        let (rank, (own, shared), parts) = (batch.len(), self.batch_axes(), size.keys.div_ceil(self.part));
        let sizes = |axes: &[usize]| axes.iter().map(|&axis| batch[axis]).collect::<Vec<_>>();
        let mut space = Space::default();
        space.group("batch", Role::Parallel, &sizes(&own));
        space.group("rows", Role::Parallel, &[&sizes(&shared)[..], &[size.queries]].concat());
        space.group("parts", Role::Parallel, &[parts]);
        space.group("keys", Role::Whole, &[self.part]);
        space.group("depth", Role::Whole, &[size.width]);
        space.group("columns", Role::Parallel, &[size.value_width]);

        // A layout over the batch, and then over the queries, the parts, their keys, the depth and the columns.
        let arranged = |layout: &Layout, last: [i64; 5]| Layout {
            offset: layout.offset,
            strides: own.iter().chain(&shared).map(|&axis| layout.strides[axis]).chain(last).collect(),
        };
        let mut read = |name: &str, view: &View, last: &dyn Fn(i64, i64) -> [i64; 5]| {
            let strides = &view.layout.strides[rank..];
            let layout = arranged(&view.layout, last(strides[0], strides.get(1).copied().unwrap_or(0)));
            space.view(name, &view.buffer, Access::Read, &layout);
        };
        let part = self.part as i64;
        read("query", &self.query, &|row, element| [row, 0, 0, element, 0]);
        read("key", &self.key, &|key, element| [0, part * key, key, element, 0]);
        read("value", value, &|key, element| [0, part * key, key, 0, element]);
        mask.iter().for_each(|mask| read("mask", mask, &|row, key| [row, part * key, key, 0, 0]));
        sink.iter().for_each(|sink| read("sink", sink, &|row, _| [row, 0, 0, 0, 0]));
        if let Some(visible) = visible {
            read("visible", visible, &|row, _| [row, 0, 0, 0, 0]);
            let mut ends = space.walk_named("visible").layout.clone();
            ends.offset += visible.layout.strides[rank + 1];
            space.walk("hidden", Some(space.operand_of("visible")), &ends);
        }

        // Each row has its parts one after another, and each of those `len` elements.
        let by_part = |len: usize, column: i64| {
            let dense = Layout::contiguous(&[&batch[..], &[size.queries, parts, len]].concat());
            arranged(&dense, [dense.strides[rank], len as i64, 0, 0, column])
        };
        space.view("out", out, Access::Write, &by_part(size.value_width, 1));
        if let Some(scores) = scores {
            let operand = Some(space.operand("scores", scores, Access::Write));
            space.walk("peak", operand, &by_part(2, 0));
            space.walk("total", operand, &Layout { offset: 1, ..by_part(2, 0) });
        }
        space
    }

    fn shader(&self, piece: &mut Space, is_split: bool, subgroups: bool) -> Shader {
        let Attention { size, scale, ref mask, ref visible, ref sink, .. } = *self.kernel;
        let mut shader = Shader::default();
        let (lanes, span) = (row_lanes(piece.count("rows")), span(piece.count("columns")));
        for (name, value) in [("ROWS", 4), ("COLUMNS", span), ("STEP", 4), ("TILE_KEYS", TILE_KEYS)] {
            shader.constant(name, value);
        }
        shader.parameter("keys", size.keys as u32);
        shader.parameter("factor", scale.to_bits());
        fetch::declare_types(&mut shader, Scalar::F32);
        for (operand, group) in [("query", "depth"), ("key", "depth"), ("value", "columns")] {
            if piece.has_quads(operand, group) {
                piece.use_quads(operand);
            }
            fetch::declare(&mut shader, piece, operand, group, &[]);
        }
        let [_, value_fetches] = Blocking::declare_tiles(&mut shader, lanes, [4, span]);
        let team = Team { size: COLUMN_LANES, spacing: 1, workgroup: lanes * COLUMN_LANES };
        team.declare(&mut shader, subgroups);
        team.declare_quad_join(&mut shader, "largest", "max");
        team.declare_quad_join(&mut shader, "added", "add_quads");

        let dtype = piece.operands[piece.operand_of("out")].buffer.dtype();
        let converted = |value: &str| types::convert(value, Scalar::F32, dtype);
        let mut output = "write_out(beside_columns(at, $du).out, ".to_owned() + &converted("quad[$d]") + ");";
        output = format!("if column + $du < p.columns_count {{ {output} }}");
        if piece.has_quads("out", "columns") {
            piece.use_quads("out");
            output =
                format!("write_out(at.out, {});", types::four(|slot| converted(&format!("quad[{slot}]"))));
        }
        let seen = "bitcast<vec2<u32>>(vec2(read_visible(at.visible), read_visible(at.hidden)))";
        let noting = "write_scores(at.peak, peak); write_scores(at.total, total);";
        let snippets = [
            ("$MASK", if mask.is_some() { "read_mask(at.mask)" } else { "0.0" }),
            ("$SEEN", if visible.is_some() { seen } else { "vec2(0u, p.keys)" }),
            ("$SINK", if sink.is_some() { "read_sink(at.sink)" } else { "minus_infinity()" }),
            ("$NOTE", if is_split { noting } else { "" }),
            ("$OUTPUT", &output),
        ];
        let template = include_str!("attention.wgsl").to_owned();
        let source = snippets.iter().fold(template, |source, (name, snippet)| source.replace(name, snippet));
        let key_fetches = value_fetches * 4 / span;
        let markers =
            [("$d", 4), ("$r", 4), ("$k", 4), ("$c", span), ("$f", key_fetches), ("$g", value_fetches)];
        shader.unroll(&source, &markers);
        shader
    }
}

/// The teams of a workgroup: few for the few queries of a decoding step.
fn row_lanes(rows: usize) -> usize {
    if rows <= 16 { 4 } else { 16 }
}

/// The columns of the values that an invocation sums.
fn span(columns: usize) -> usize {
    if columns > 4 * COLUMN_LANES { 8 } else { 4 }
}

/// The workgroups along the rows and along the columns.
fn tiles([rows, columns]: [usize; 2]) -> [usize; 2] {
    [rows.div_ceil(4 * row_lanes(rows)), columns.div_ceil(span(columns) * COLUMN_LANES)]
}

/// The workgroups along each group that is shared out.
fn shares(piece: &Space) -> [(&'static str, usize); 4] {
    let [rows, columns] = tiles([piece.count("rows"), piece.count("columns")]);
    [("columns", columns), ("rows", rows), ("parts", piece.count("parts")), ("batch", piece.count("batch"))]
}

fn workgroups(piece: &Space) -> usize {
    shares(piece).iter().map(|share| share.1).product()
}

fn products(piece: &Space) -> u64 {
    let scores =
        ["batch", "rows", "parts", "keys"].iter().map(|group| piece.count(group) as u64).product::<u64>();
    scores.saturating_mul((piece.count("depth") + piece.count("columns")) as u64)
}

/// The group that keeps a piece from being one dispatch.
fn too_long(piece: &Space, most_workgroups: usize) -> Option<&'static str> {
    let (group, _) = shares(piece).into_iter().max_by_key(|share| share.1)?;
    (products(piece) > MOST_PRODUCTS || workgroups(piece) > most_workgroups).then_some(group)
}

/// Joins the parts' `results`, each by its share of the row's whole weight.
fn weighed(
    device: &mut Device,
    results: &Buffer,
    scores: &Buffer,
    [rows, columns, parts]: [usize; 3],
    output: DType,
) -> Result<Buffer, BackendError> {
    let mut shares = program::load(scores, layout(0, &[2 * parts, 2]));
    shares.layouts.extend([layout(1, &[2 * parts, 2]), layout(0, &[1, 0])]);
    let mut node = |step| push(&mut shares, step, Scalar::F32);
    let total = node(Step::Load { input: 0, layout: 1 });
    let highest = node(Step::Total { combiner: Combiner::Max, value: 0, layout: 2 });
    let below = node(Step::Binary(Binary::Sub, 0, highest));
    let factor = node(Step::Unary(Unary::Exp, below));
    let weight = node(Step::Binary(Binary::Mul, total, factor));
    let all = node(Step::Total { combiner: Combiner::Sum, value: weight, layout: 2 });
    // The highest score weighs 1, so this changes only the zero of a row that sees nothing.
    let one = node(Step::Const(Number::F32(1.0)));
    let all = node(Step::Binary(Binary::Max, all, one));
    node(Step::Binary(Binary::Div, weight, all));
    let shares =
        rows::rows(device, &Rows::new(&[rows, parts], 1, shares, layout(0, &[parts, 1]), DType::F32))?;

    let results = (results, layout(0, &[parts * columns, 1, columns]));
    let terms = program::join(Binary::Mul, results, (&shares, layout(0, &[parts, 0, 1])));
    reduce::combine(device, &[rows, columns, parts], 2, &terms, Combiner::Sum, output)
}
