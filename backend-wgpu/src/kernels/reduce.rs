//! Reduce, as a tree of passes. Each invocation joins a few values into a partial total, and the
//! next pass reduces those. So a long row keeps a device busy, and a sum's error stays small.

use ttir_kernels::kernel::{Binary, Combiner, Compare, Layout, Program, Reduce, Reduction, Step};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::grid::{LOOP_BUDGET, layout, workgroups};
use super::totals::Totals;
use super::{map, program};
use crate::device::Device;
use crate::shader::types;
use crate::space::{Access, Role, Space};
use crate::unsupported::unknown;

/// The values that an invocation joins, unless that would make over [`MOST_PARTS`] partial totals of a row.
const VALUES_PER_PART: usize = 32;
const MOST_PARTS: usize = 1 << 16;
/// This many neighbouring invocations read a whole 32-byte sector of f32.
const COALESCED_PARTS: usize = 8;

pub(super) fn reduce(device: &mut Device, kernel: Reduce) -> Result<Buffer, BackendError> {
    let Reduce { shape, kept, program, reduction, output, .. } = kernel;
    match reduction {
        Reduction::Combine(combiner) => combine(device, &shape, kept, &program, combiner, output),
        Reduction::ArgMax => arg_max(device, &shape, kept, program, output),
        _ => Err(unknown("reduction")),
    }
}

pub(super) fn combine(
    device: &mut Device,
    shape: &[usize],
    kept: usize,
    program: &Program,
    combiner: Combiner,
    output: DType,
) -> Result<Buffer, BackendError> {
    let (outputs, count): (usize, usize) = (shape[..kept].iter().product(), shape[kept..].iter().product());
    let along_rows = reads_along_rows(shape, kept, program);
    let fewest = if device.hardware && along_rows && count > VALUES_PER_PART { COALESCED_PARTS } else { 1 };
    let parts = count.div_ceil(VALUES_PER_PART).clamp(fewest, MOST_PARTS);
    // Partial totals lie in the order of the invocations, so that their writes are coalesced too.
    let [output_stride, part_stride] = if along_rows { [parts, 1] } else { [1, outputs] };

    let plan = |device: &Device, out: &Buffer| {
        let mut space = Space::default();
        space.group("kept", Role::Parallel, &shape[..kept]);
        space.group("reduced", Role::Folded, &shape[kept..]);
        space.group("parts", Role::Parallel, &[parts]);
        let mut addresses = Layout::contiguous(&shape[..kept]);
        addresses.strides.iter_mut().for_each(|stride| *stride *= output_stride as i64);
        addresses.strides.resize(shape.len(), 0);
        addresses.strides.push(part_stride as i64);
        space.view("out", out, Access::Write, &addresses);
        program::attach(&mut space, program)?;
        let longest = parts * (LOOP_BUDGET / program::iterations(program));
        space.cut(device.limits.binding_bytes, |piece| {
            match workgroups_of(piece) > device.limits.workgroups as usize {
                true => Some(if piece.count("kept") > 1 { "kept" } else { "parts" }),
                false => (piece.count("reduced") > longest).then_some("reduced"),
            }
        })
    };
    let scalar = program.scalar();
    let dtype = if parts == 1 { output } else { scalar.dtype() };
    let totals =
        Totals { scalar, combiner, dtype, len: outputs * parts }.compute(device, plan, |piece, shader| {
            program::declare(shader, program, None);
            shader.parameter("parts", parts as u32);
            shader.parameter("along_rows", along_rows.into());
            let identity = types::number(shader, "identity", combiner.identity(scalar));
            shader.add(include_str!("reduce.wgsl").replace("$identity", &identity));
            workgroups_of(piece)
        })?;
    if parts == 1 {
        return Ok(totals);
    }
    let partials = program::load(&totals, layout(0, &[output_stride, part_stride]));
    combine(device, &[outputs, parts], 1, &partials, combiner, output)
}

fn workgroups_of(piece: &Space) -> usize {
    workgroups(piece.count("kept") * piece.count("parts"))
}

/// Whether the largest input's neighbouring elements belong to one output, rather than to neighbouring ones.
fn reads_along_rows(shape: &[usize], kept: usize, program: &Program) -> bool {
    let reads = program.nodes.iter().filter_map(|node| match node.step {
        Step::Load { input, layout } | Step::Gather { input, layout, .. } => Some((input, layout)),
        _ => None,
    });
    reads.max_by_key(|&(input, _)| program.inputs[input].len()).is_none_or(|(_, layout)| {
        let strides = &program.layouts[layout].strides;
        let moving = (0..shape.len()).filter(|&axis| shape[axis] > 1 && strides[axis] != 0);
        moving.min_by_key(|&axis| strides[axis].abs()).is_none_or(|axis| axis >= kept)
    })
}

/// Finds the largest value, and then the lowest position that holds it.
fn arg_max(
    device: &mut Device,
    shape: &[usize],
    kept: usize,
    mut values: Program,
    output: DType,
) -> Result<Buffer, BackendError> {
    let scalar = values.scalar();
    if values.nodes.len() > 1 {
        // Two shaders need not round one formula alike.
        values = program::load(&map::map(device, shape, &values, scalar.dtype())?, Layout::contiguous(shape));
    }
    let largest = combine(device, shape, kept, &values, Combiner::Max, scalar.dtype())?;
    let mut positions = Layout::contiguous(shape);
    positions.strides[..kept].fill(0);
    values.layouts.push(positions);
    let position = Step::Position { layout: values.layouts.len() - 1 };

    let mut per_output = Layout::contiguous(&shape[..kept]);
    per_output.strides.resize(shape.len(), 0);
    let largest = program::push_load(&mut values, &largest, per_output);
    let mut push = |step, scalar| program::push(&mut values, step, scalar);
    let is_largest = push(Step::Compare(Compare::Eq, 0, largest), Scalar::Bool);
    let is_nan = push(Step::Compare(Compare::Ne, 0, 0), Scalar::Bool);
    let wins = push(Step::Binary(Binary::Or, is_largest, is_nan), Scalar::Bool);
    let (position, never) =
        (push(position, Scalar::I32), push(Step::Const(Number::I32(i32::MAX)), Scalar::I32));
    push(Step::Select(wins, position, never), Scalar::I32);
    combine(device, shape, kept, &values, Combiner::Min, output)
}
