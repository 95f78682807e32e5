//! Scatter: an invocation for each parallel position, which takes the serial ones in order.

use ttir_kernels::kernel::{Index, Layout, Program, Scatter, Step};
use ttir_kernels::{BackendError, Buffer};

use super::grid::{LOOP_BUDGET, workgroups};
use super::totals::declare_combiner;
use super::{map, program};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

pub(super) fn scatter(device: &mut Device, kernel: Scatter) -> Result<Buffer, BackendError> {
    let Scatter { shape, serial, mut program, target, layout, mut index, combiner, .. } = kernel;
    if gathers_in_passes(device, &program) {
        (program, index) = precomputed(device, &shape, &program, index)?;
    }
    let target = device.unshared(target)?;
    let (parallel, serial) = shape.split_at(shape.len() - serial);
    let mut space = Space::default();
    space.group("all", Role::Parallel, parallel);
    space.group("serial", Role::Ordered, serial);
    let layout = program::index_axis(&mut space, "rows", &layout, index)?;
    space.view("out", &target, Access::Write, &layout);
    program::attach(&mut space, &program)?;

    let (most, longest) = (device.limits.workgroups as usize, LOOP_BUDGET / program::iterations(&program));
    let too_long = |piece: &Space| match workgroups(piece.count("all")) > most {
        true => Some("all"),
        false => (piece.count("serial") > longest).then_some("serial"),
    };
    for piece in space.cut(device.limits.binding_bytes, too_long)? {
        let mut shader = Shader::default();
        program::declare(&mut shader, &program, Some(index));
        let value = combiner.map_or("outcome.value", |combiner| {
            declare_combiner(&mut shader, combiner, program.scalar());
            "combine(read_out(address), outcome.value)"
        });
        let value = types::convert(value, program.scalar(), target.dtype());
        shader.add(include_str!("scatter.wgsl").replace("$value", &value));
        device.dispatch(&piece, shader, workgroups(piece.count("all")))?;
    }
    Ok(target)
}

/// Whether a gather may take a pass for each window, which would reorder the writes.
fn gathers_in_passes(device: &Device, program: &Program) -> bool {
    let too_large =
        |buffer: &Buffer| (buffer.len() * buffer.dtype().size()) as u64 > device.limits.binding_bytes;
    program
        .nodes
        .iter()
        .any(|node| matches!(node.step, Step::Gather { input, .. } if too_large(&program.inputs[input])))
}

/// Computes all values and indices now, and gives the program that reads them.
fn precomputed(
    device: &mut Device,
    shape: &[usize],
    program: &Program,
    index: Index,
) -> Result<(Program, Index), BackendError> {
    let mut up_to_index = program.clone();
    up_to_index.nodes.truncate(index.node + 1);
    let indices = map::map(device, shape, &up_to_index, up_to_index.scalar().dtype())?;
    let values = map::map(device, shape, program, program.scalar().dtype())?;
    let mut loads = program::load(&indices, Layout::contiguous(shape));
    program::push_load(&mut loads, &values, Layout::contiguous(shape));
    Ok((loads, Index { node: 0, ..index }))
}
