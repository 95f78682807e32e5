//! Translates scalar programs to WGSL, and builds the few that this crate runs itself.

use ttir_kernels::kernel::{Binary, Compare, Index, Layout, Node, Program, Step};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::Scalar;

use super::grid::LOOP_BUDGET;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};
use crate::unsupported::{no_f64, unknown};

/// A program that reads `buffer` through `layout`.
pub(super) fn load(buffer: &Buffer, layout: Layout) -> Program {
    let mut program = Program::new(Vec::new(), Vec::new(), Vec::new());
    push_load(&mut program, buffer, layout);
    program
}

/// A program that joins the elements of two views of one compute type.
pub(super) fn join(op: Binary, a: (&Buffer, Layout), b: (&Buffer, Layout)) -> Program {
    let mut program = load(a.0, a.1);
    let second = push_load(&mut program, b.0, b.1);
    push(&mut program, Step::Binary(op, 0, second), b.0.dtype().scalar());
    program
}

/// Appends a node, and gives its number.
pub(super) fn push(program: &mut Program, step: Step, scalar: Scalar) -> usize {
    program.nodes.push(Node { step, scalar });
    program.nodes.len() - 1
}

/// Appends a node that reads `buffer` through `layout`, and gives its number.
pub(super) fn push_load(program: &mut Program, buffer: &Buffer, layout: Layout) -> usize {
    let step = Step::Load { input: program.inputs.len(), layout: program.layouts.len() };
    program.inputs.push(buffer.clone());
    program.layouts.push(layout);
    push(program, step, buffer.dtype().scalar())
}

/// An upper bound on the loop iterations that one evaluation takes, with the loop around it.
pub(super) fn iterations(program: &Program) -> usize {
    let loops = |node: &&Node| match node.step {
        Step::Binary(Binary::Div, ..) => matches!(node.scalar, Scalar::I64 | Scalar::U64),
        Step::Binary(Binary::Pow, ..) => !node.scalar.is_float(),
        step => matches!(step, Step::Binary(Binary::Rem, ..)),
    };
    1 + 66 * program.nodes.iter().filter(loops).count()
}

/// Adds a program's inputs to a space whose axes so far are the kernel's, and a walk `at{n}` for
/// each node `n` that has a layout.
pub(super) fn attach(space: &mut Space, program: &Program) -> Result<(), BackendError> {
    if program.nodes.iter().any(|node| node.scalar == Scalar::F64) {
        return Err(no_f64());
    }
    if iterations(program) > LOOP_BUDGET / 4 {
        return Err(BackendError::Unsupported("the program has too many divisions for one shader".into()));
    }
    let mut operands = vec![None; program.inputs.len()];
    for (n, node) in program.nodes.iter().enumerate() {
        let mut operand = |space: &mut Space, input: usize| {
            let declare = || space.operand(format!("in{input}"), &program.inputs[input], Access::Read);
            Some(*operands[input].get_or_insert_with(declare))
        };
        let name = format!("at{n}");
        match node.step {
            Step::Position { layout } => {
                space.walk(name, None, &program.layouts[layout]).wide = node.scalar == Scalar::I64;
            }
            Step::Load { input, layout } => {
                let operand = operand(space, input);
                space.walk(name, operand, &program.layouts[layout]);
            }
            Step::Gather { input, layout, index } => {
                let (operand, layout) = (
                    operand(space, input),
                    index_axis(space, &format!("rows{n}"), &program.layouts[layout], index)?,
                );
                space.walk(name, operand, &layout);
            }
            Step::Const(_) | Step::Unary(..) | Step::Binary(..) | Step::Compare(..) => {}
            Step::Select(..) | Step::Cast(..) | Step::Bitcast { .. } => {}
            _ => return Err(unknown("step")),
        }
    }
    Ok(())
}

/// Makes the range of a computed index a group of `space`, and gives `layout` its stride.
pub(super) fn index_axis(
    space: &mut Space,
    name: &str,
    layout: &Layout,
    index: Index,
) -> Result<Layout, BackendError> {
    if index.size >= u32::MAX as usize {
        return Err(BackendError::Unsupported(format!(
            "an index over {} rows exceeds the GPU's 32 bits",
            index.size
        )));
    }
    let mut layout = layout.clone();
    layout.strides.resize(space.shape.len(), 0);
    layout.strides.push(index.stride);
    space.group(name, Role::Folded, &[index.size]);
    Ok(layout)
}

/// Declares `T`, the result's type, and `evaluate(place)`. Its outcome is not `live` if a computed
/// index lies outside this piece. Given a scatter's index, the outcome's `row` is that index.
pub(super) fn declare(shader: &mut Shader, program: &Program, index: Option<Index>) {
    shader.add(format!("alias T = {};", types::wgsl(program.scalar())));
    shader.add("struct Outcome { value: T, live: bool, row: u32 }");
    shader.add("fn evaluate(at: Place) -> Outcome {\nvar live = true;");
    for n in 0..program.nodes.len() {
        let value = expression(shader, program, n);
        shader.add(format!("let v{n} = {value};"));
    }
    let row = index.map_or("0u".to_owned(), |Index { node, .. }| {
        let scalar = program.nodes[node].scalar;
        let (suffix, zero) = (types::suffix(scalar), types::wgsl(scalar));
        format!("select(saturate_{suffix}(v{node}), 0xffffffffu, lt_{suffix}(v{node}, {zero}()))")
    });
    shader.add(format!("return Outcome(v{}, live, {row}); }}", program.nodes.len() - 1));
}

fn expression(shader: &mut Shader, program: &Program, n: usize) -> String {
    let scalar = |node: usize| program.nodes[node].scalar;
    match program.nodes[n].step {
        Step::Const(value) => types::number(shader, &format!("constant{n}"), value),
        Step::Position { .. } => format!("unpack_{}(at.at{n})", scalar(n).dtype()),
        Step::Load { input, .. } => format!("read_in{input}(at.at{n})"),
        Step::Gather { input, index: Index { node, size, .. }, .. } => {
            let last = shader.parameter(&format!("last{n}"), size as u32 - 1);
            let suffix = types::suffix(scalar(node));
            shader.add(format!("let row{n} = min(saturate_{suffix}(v{node}), {last}) - p.rows{n}_start;"));
            shader.add(format!("live = live && row{n} < p.rows{n}_count;"));
            format!("read_in{input}(along_rows{n}(at, min(row{n}, p.rows{n}_count - 1u)).at{n})")
        }
        Step::Unary(op, x) => format!("{}(v{x})", types::function(op, scalar(x))),
        Step::Binary(op, a, b) => format!("{}(v{a}, v{b})", types::function(op, scalar(a))),
        Step::Compare(Compare::Ne, a, b) => {
            format!("!{}(v{a}, v{b})", types::function(Compare::Eq, scalar(a)))
        }
        Step::Compare(op, a, b) => format!("{}(v{a}, v{b})", types::function(op, scalar(a))),
        Step::Select(condition, a, b) => format!("select(v{b}, v{a}, v{condition})"),
        Step::Cast(to, x) => format!("unpack_{to}({})", types::bits(&format!("v{x}"), scalar(x), to)),
        Step::Bitcast { from, to, value } => {
            format!("unpack_{to}({})", types::bits(&format!("v{value}"), scalar(value), from))
        }
        _ => unreachable!("`attach` refuses any other step"),
    }
}
