//! Map and Store, which is a Map with a layout for its output.

use ttir_kernels::kernel::{Layout, Program};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::DType;

use super::evaluate::{self, Extras};
use super::grid::workgroups;
use super::program;
use super::transpose::Transpose;
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

pub(super) fn map(
    device: &mut Device,
    shape: &[usize],
    program: &Program,
    dtype: DType,
) -> Result<Buffer, BackendError> {
    let out = device.allocate(dtype, shape.iter().product())?;
    store(device, shape, program, &out, &Layout::contiguous(shape))?;
    Ok(out)
}

/// Writes to `target` in place. The program must not read it.
pub(super) fn store(
    device: &mut Device,
    shape: &[usize],
    program: &Program,
    target: &Buffer,
    layout: &Layout,
) -> Result<(), BackendError> {
    let mut space = Space::default();
    space.group("all", Role::Parallel, shape);
    space.view("out", target, Access::Write, layout);
    program::attach(&mut space, program)?;
    space.follow("out", "all");
    if let Some(transpose) = Transpose::find(&space, program).filter(|_| device.hardware) {
        return transpose.run(device, space, program);
    }
    let (dtype, hardware, most) = (target.dtype(), device.hardware, device.limits.workgroups as usize);
    let width =
        |piece: &Space| if hardware && evaluate::can_store_quads(piece, program, "all") { 4 } else { 1 };
    let too_long = |piece: &Space| (workgroups(piece.count("all") / width(piece)) > most).then_some("all");
    for mut piece in space.cut(device.limits.binding_bytes, too_long)? {
        let (mut shader, width) = (Shader::default(), width(&piece));
        if width == 4 {
            piece.use_quads("out");
            evaluate::use_quads(&mut piece, program, |_| Some("all"));
        }
        evaluate::declare(&mut shader, &piece, program, Extras::default());
        let mut invocations = piece.count("all") / width;
        if width == 1 && dtype.size() < 4 && output_is_dense(&piece) {
            let per_word = 4 / dtype.size();
            invocations = (piece.walks[0].layout.offset as usize % per_word + invocations).div_ceil(per_word);
            piece.operands[0].access = Access::Raw;
            shader.constant("PER_WORD", per_word);
            let bits = types::bits("value", program.scalar(), dtype);
            shader.add(format!("fn stored_bits(value: T) -> u32 {{ return {bits}; }}"));
            shader.add(include_str!("map_words.wgsl"));
        } else {
            shader.constant("WIDTH", width);
            evaluate::declare_store(&mut shader, &piece, program, "all");
            shader.add(include_str!("map.wgsl"));
        }
        device.dispatch(&piece, shader, workgroups(invocations))?;
    }
    Ok(())
}

/// Whether the positions go to consecutive elements.
fn output_is_dense(piece: &Space) -> bool {
    let shape = &piece.shape[piece.axes("all")];
    let (actual, dense) = (&piece.walks[0].layout.strides, Layout::contiguous(shape).strides);
    (0..shape.len()).all(|axis| shape[axis] == 1 || actual[axis] == dense[axis])
}
