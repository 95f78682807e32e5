//! Reduce, as a tree of passes. Each invocation joins a few values, its [`Team`] joins those into a partial
//! total, and the next pass reduces these. So a long row keeps a device busy, and a sum's error stays small.

use ttir_kernels::kernel::{Binary, Combiner, Compare, Layout, Program, Reduce, Reduction, Step};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::evaluate::{self, Extras};
use super::grid::{LOOP_BUDGET, layout};
use super::team::Team;
use super::totals::Totals;
use super::{map, program};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};
use crate::unsupported::unknown;

/// The values that an invocation joins, unless that would make over [`MOST_PARTS`] partial totals of a row.
const VALUES_PER_INVOCATION: usize = 32;
const MOST_PARTS: usize = 1 << 16;
/// Shaders count a row's values in 32 bits.
const MOST_VALUES: usize = 1 << 31;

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
    let along_rows = program::reads_along_rows(shape, kept, program);
    let team = match device.hardware {
        true => Team::for_rows(outputs, count, along_rows, VALUES_PER_INVOCATION),
        false => Team::ALONE,
    };
    let parts = count.div_ceil(VALUES_PER_INVOCATION * team.size).min(MOST_PARTS);
    let pass = Pass { program, combiner, team, parts, along_rows, hardware: device.hardware };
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
        let longest = (parts * team.size * (LOOP_BUDGET / program::iterations(program))).min(MOST_VALUES);
        space.cut(device.limits.binding_bytes, |piece| {
            match pass.workgroups(piece) > device.limits.workgroups as usize {
                true => Some(if piece.count("kept") > 1 { "kept" } else { "parts" }),
                false => (piece.count("reduced") > longest).then_some("reduced"),
            }
        })
    };
    let scalar = program.scalar();
    let dtype = if parts == 1 { output } else { scalar.dtype() };
    let subgroups = device.subgroups;
    let build = |piece: &mut Space, shader: &mut Shader| pass.declare(piece, shader, subgroups);
    let totals = Totals { scalar, combiner, dtype, len: outputs * parts }.compute(device, plan, build)?;
    if parts == 1 {
        return Ok(totals);
    }
    let partials = program::load(&totals, layout(0, &[output_stride, part_stride]));
    combine(device, &[outputs, parts], 1, &partials, combiner, output)
}

/// One level of the tree, in which a team finds each of the `parts` partial totals of an output.
struct Pass<'p> {
    program: &'p Program,
    combiner: Combiner,
    team: Team,
    parts: usize,
    along_rows: bool,
    hardware: bool,
}

impl Pass<'_> {
    /// The group along which an input's neighbouring elements lie.
    fn fast_group(&self) -> &'static str {
        if self.along_rows { "reduced" } else { "kept" }
    }

    /// The neighbouring positions that an invocation takes at once.
    fn width(&self, piece: &Space) -> usize {
        let has_quads = |load| piece.has_quads(&evaluate::walk(load), self.fast_group());
        if self.hardware && evaluate::loads(self.program).any(has_quads) { 4 } else { 1 }
    }

    /// The outputs that an invocation works on.
    fn outputs(&self, piece: &Space) -> usize {
        if self.along_rows { 1 } else { self.width(piece) }
    }

    fn workgroups(&self, piece: &Space) -> usize {
        self.team.workgroups(piece.count("kept") / self.outputs(piece) * piece.count("parts"))
    }

    fn declare(&self, piece: &mut Space, shader: &mut Shader, subgroups: bool) -> usize {
        let (width, outputs, scalar) = (self.width(piece), self.outputs(piece), self.program.scalar());
        evaluate::use_quads(piece, self.program, |_| (width == 4).then_some(self.fast_group()));
        evaluate::declare(shader, piece, self.program, Extras::default());
        self.team.declare(shader, subgroups);
        self.team.declare_join(shader, "joined", scalar, "combine");
        shader.constant("OUTPUTS", outputs);
        shader.constant("RUN", width / outputs);
        shader.parameter("parts", self.parts as u32);
        shader.parameter("along_rows", self.along_rows.into());
        let identity = types::number(shader, "identity", self.combiner.identity(scalar));
        let template = include_str!("reduce.wgsl").replace("$identity", &identity);
        shader.unroll(&template.replace("$fast", self.fast_group()), &[("$s", width), ("$o", outputs)]);
        self.workgroups(piece)
    }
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
