//! Rows: a [`Team`] goes over its row once for each total, and once more to write it. After the first time, the row
//! comes from the cache.

use ttir_kernels::kernel::{Combiner, Program, Rows, Step};
use ttir_kernels::{BackendError, Buffer};

use super::evaluate::{self, Extras};
use super::grid::{LOOP_BUDGET, parts_to_fill};
use super::team::Team;
use super::{map, program, reduce};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

/// The values that an invocation takes of a row where it has the choice, and the most where rows are few.
const SHARE: usize = 16;
const LONGEST_SHARE: usize = 128;
/// The most even where rows are many, which keeps a sum's error small.
const LONGEST_SUM: usize = 1024;
/// An upper bound on the loop iterations in which a team joins one total.
const JOIN_ITERATIONS: usize = 10;

pub(super) fn rows(device: &mut Device, kernel: &Rows) -> Result<Buffer, BackendError> {
    let Rows { ref shape, kept, ref program, ref layout, output, .. } = *kernel;
    let out = device.allocate(output, shape.iter().product())?;
    let mut space = Space::default();
    space.group("kept", Role::Parallel, &shape[..kept]);
    space.group("row", Role::Whole, &shape[kept..]);
    space.view("out", &out, Access::Write, layout);
    program::attach(&mut space, program)?;

    let along_rows = program::reads_along_rows(shape, kept, program);
    let team = Team::for_rows(space.count("kept"), space.count("row"), along_rows, SHARE);
    match pieces(device, space, program, team) {
        Some(pieces) => {
            for mut piece in pieces {
                let shader = shader(&mut piece, program, team, device.subgroups);
                device.dispatch(&piece, shader, team.workgroups(piece.count("kept")))?;
            }
        }
        None => in_passes(device, kernel, &out)?,
    }
    Ok(out)
}

/// Each total's node and combiner.
fn totals(program: &Program) -> impl Iterator<Item = (usize, Combiner)> {
    program.nodes.iter().enumerate().filter_map(|(n, node)| match node.step {
        Step::Total { combiner, .. } => Some((n, combiner)),
        _ => None,
    })
}

/// Pieces of whole rows, unless a row is too long for a team or a binding.
fn pieces(device: &Device, space: Space, program: &Program, team: Team) -> Option<Vec<Space>> {
    let share = space.count("row").div_ceil(team.size);
    let fills_device = parts_to_fill(team.workgroups(space.count("kept"))) == 1;
    let iterations = (totals(program).count() + 1) * (share * program::iterations(program) + JOIN_ITERATIONS);
    if share > if fills_device { LONGEST_SUM } else { LONGEST_SHARE } || iterations > LOOP_BUDGET {
        return None;
    }
    let most = device.limits.workgroups as usize;
    let too_long = |piece: &Space| (team.workgroups(piece.count("kept")) > most).then_some("kept");
    let pieces = space.cut(device.limits.binding_bytes, too_long).ok()?;
    pieces.iter().all(|piece| evaluate::is_always_live(piece, program)).then_some(pieces)
}

fn shader(piece: &mut Space, program: &Program, team: Team, subgroups: bool) -> Shader {
    let width = if evaluate::can_store_quads(piece, program, "row") { 4 } else { 1 };
    if width == 4 {
        piece.use_quads("out");
        evaluate::use_quads(piece, program, |_| Some("row"));
    }
    let mut shader = Shader::default();
    shader.constant("WIDTH", width);
    evaluate::declare(&mut shader, piece, program, Extras::default());
    evaluate::declare_store(&mut shader, piece, program, "row");
    team.declare(&mut shader, subgroups);
    let mut finding = String::new();
    for (n, combiner) in totals(program) {
        let scalar = program.nodes[n].scalar;
        let combine = types::function(combiner.binary(scalar), scalar);
        team.declare_join(&mut shader, &format!("joined{n}"), scalar, &combine);
        let identity = types::number(&mut shader, &format!("identity{n}"), combiner.identity(scalar));
        let template = include_str!("rows_total.wgsl").replace("$n", &n.to_string());
        shader.unroll(
            &template.replace("$identity", &identity).replace("$combine", &combine),
            &[("$s", width)],
        );
        finding += &format!("find_total{n}(row, len); ");
    }
    shader.add(include_str!("rows.wgsl").replace("$totals", &finding));
    shader
}

/// Each total is a Reduce, which spreads a row over the whole device, and the rest of the program loads it.
fn in_passes(device: &mut Device, kernel: &Rows, out: &Buffer) -> Result<(), BackendError> {
    let Rows { ref shape, kept, ref layout, .. } = *kernel;
    let mut program = kernel.program.clone();
    for (n, node) in kernel.program.nodes.iter().enumerate() {
        let Step::Total { combiner, value, layout } = node.step else { continue };
        let terms = program::up_to(&program, value);
        let totals = reduce::combine(device, shape, kept, &terms, combiner, node.scalar.dtype())?;
        program.nodes[n].step = Step::Load { input: program.inputs.len(), layout };
        program.inputs.push(totals);
    }
    map::store(device, shape, &program::up_to(&program, program.nodes.len() - 1), out, layout)
}
