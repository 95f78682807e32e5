//! Matmul as a chip's [`MatrixUnit`] computes it. Every setting is a parameter, so all share one pipeline.
//!
//! The summed axis is counted in tiles and the columns in runs, so that no cut falls inside either. A piece
//! resumes from the totals that the one before it left.

use ttir_kernels::kernel::{Layout, Matmul, MatrixUnit, Spill};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;

use super::grid::{LOOP_BUDGET, MOST_PRODUCTS};
use super::tiled::Tiled;
use crate::device::Device;
use crate::shader::Shader;
use crate::space::{Access, Role, Space};
use crate::unsupported::unknown;

const TILE: usize = MatrixUnit::TILE;
/// The columns of a workgroup, which share an exponent in a block float.
const RUN: usize = 16;
/// The rows of a workgroup: so many that each invocation splits four elements of a tile of `b`.
const ROWS: usize = TILE;
/// An upper bound on the loop iterations for one tile.
const TILE_ITERATIONS: usize = 16;
/// About how many ideal products take as long as one of the unit's, in one phase.
const PHASE_COST: usize = 16;

pub(super) fn matmul(
    device: &mut Device,
    kernel: &Matmul,
    unit: &MatrixUnit,
) -> Result<Buffer, BackendError> {
    unit.validate()?;
    let Matmul { ref batch, m, k, n, .. } = *kernel;
    let parameters = parameters(unit, k, n)?;
    let a = Tiled::new(device, &kernel.a, batch, [(m, 1), (k, TILE)])?;
    let b = Tiled::new(device, &kernel.b, batch, [(k, TILE), (n, RUN)])?;
    let len = batch.iter().product::<usize>() * m * n;
    let out = device.allocate(DType::F32, len)?;
    let stored = device.allocate(DType::F32, if unit.blocks_apart > 1 { len } else { 1 })?;

    let mut space = Space { extra_steps: PHASE_COST * unit.phases - 1, ..Space::default() };
    space.group("batch", Role::Parallel, batch);
    space.group("rows", Role::Parallel, &[m]);
    space.group("runs", Role::Parallel, &[n.div_ceil(RUN)]);
    space.group("run", Role::Whole, &[n.min(RUN)]);
    space.group("tiles", Role::Ordered, &[k.div_ceil(TILE)]);
    space.group("tile", Role::Whole, &[k.min(TILE)]);
    space.view("a", &a.buffer, Access::Read, &a.layout(|[row, _, tile, term]| [row, 0, 0, tile, term]));
    space.view(
        "b",
        &b.buffer,
        Access::Read,
        &b.layout(|[tile, term, run, column]| [0, run, column, tile, term]),
    );
    let mut layout = Layout::contiguous(&[&batch[..], &[m, n]].concat());
    layout.strides.insert(batch.len() + 1, RUN as i64);
    space.view("out", &out, Access::Raw, &layout);
    space.view("stored", &stored, Access::Raw, &if stored.len() == len { layout } else { Layout::default() });

    let most_workgroups = device.limits.workgroups as usize;
    for piece in space.cut(device.limits.binding_bytes, |piece| too_long(piece, most_workgroups))? {
        let mut shader = Shader::default();
        for (name, value) in [("TILE", TILE), ("RUN", RUN), ("ROWS", ROWS)] {
            shader.constant(name, value);
        }
        for (name, value) in parameters {
            shader.parameter(name, value);
        }
        shader.add(include_str!("unit_numbers.wgsl"));
        shader.unroll(include_str!("unit.wgsl"), &[("$h", 2), ("$q", 4), ("$e", 8)]);
        device.dispatch(&piece, shader, workgroups(&piece))?;
    }
    Ok(out)
}

fn parameters(unit: &MatrixUnit, k: usize, n: usize) -> Result<[(&'static str, u32); 10], BackendError> {
    let MatrixUnit { phases, is_wide, depth, blocks_apart, spill } = *unit;
    let (Ok(k), Ok(n)) = (i32::try_from(k), i32::try_from(n)) else {
        return Err(BackendError::Unsupported(format!("a matrix of {k} by {n} exceeds the GPU's 32 bits")));
    };
    let [operand_bits, aligned_bits, stored_bits] = if is_wide { [10, 23, 23] } else { [7, 10, 7] };
    // The mask holds the bits that a block float keeps of a magnitude.
    let (spilled_bits, block_mask) = match spill {
        Spill::F32 => (23, 0),
        Spill::BF16 => (7, 0),
        Spill::Bfp8 => (6, 0x7f),
        Spill::Bfp4 => (6, 0x70),
        _ => return Err(unknown("format")),
    };
    let saturated = |count| u32::try_from(count).unwrap_or(u32::MAX);
    Ok([
        ("k", k as u32),
        ("n", n as u32),
        ("phases", phases as u32),
        ("block_tiles", saturated(depth / TILE)),
        ("blocks_apart", saturated(blocks_apart)),
        ("operand_bits", operand_bits),
        ("aligned_bits", aligned_bits),
        ("stored_bits", stored_bits),
        ("spilled_bits", spilled_bits),
        ("block_mask", block_mask),
    ])
}

fn workgroups(piece: &Space) -> usize {
    piece.count("batch") * piece.count("rows").div_ceil(ROWS) * piece.count("runs")
}

/// The group that keeps a piece from being one dispatch.
fn too_long(piece: &Space, most_workgroups: usize) -> Option<&'static str> {
    if piece.count("tiles") * TILE_ITERATIONS > LOOP_BUDGET {
        return Some("tiles");
    }
    let shares = |group: &&str| piece.count(group).div_ceil(if *group == "rows" { ROWS } else { 1 });
    let is_too_long = piece.steps() > MOST_PRODUCTS || workgroups(piece) > most_workgroups;
    ["runs", "rows", "batch"].into_iter().max_by_key(shares).filter(|_| is_too_long)
}
