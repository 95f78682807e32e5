//! Adds scalar programs to spaces, and builds the few that this crate runs itself.

use ttir_kernels::kernel::{Binary, Index, Layout, Node, Program, Step};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::grid::LOOP_BUDGET;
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

/// Appends the nodes for `op` of the node `x` and a constant, and gives the last one's number.
pub(super) fn push_with(program: &mut Program, op: Binary, x: usize, constant: Number) -> usize {
    let scalar = constant.scalar();
    let constant = push(program, Step::Const(constant), scalar);
    push(program, Step::Binary(op, x, constant), scalar)
}

/// Appends a node that converts the node `x`, and gives its number.
pub(super) fn push_cast(program: &mut Program, x: usize, to: DType) -> usize {
    push(program, Step::Cast(to, x), to.scalar())
}

/// Which nodes the `roots` are computed from, themselves included. A total counts as given.
pub(super) fn needed(program: &Program, roots: &[usize]) -> Vec<bool> {
    let mut needed = vec![false; program.nodes.len()];
    roots.iter().for_each(|&root| needed[root] = true);
    for (n, node) in program.nodes.iter().enumerate().rev() {
        if needed[n] && !matches!(node.step, Step::Total { .. }) {
            node.step.map_nodes(|operand| {
                needed[operand] = true;
                operand
            });
        }
    }
    needed
}

/// The part of a program that computes the node `root`, which must need no total.
pub(super) fn up_to(program: &Program, root: usize) -> Program {
    let needed = needed(program, &[root]);
    let renumbered = |node: usize| needed[..node].iter().filter(|&&is_needed| is_needed).count();
    let kept = program.nodes.iter().zip(&needed).filter(|(_, is_needed)| **is_needed);
    let nodes = kept.map(|(node, _)| Node { step: node.step.map_nodes(renumbered), ..*node });
    Program::new(nodes.collect(), program.layouts.clone(), program.inputs.clone())
}

/// The layouts that a program's nodes name.
pub(super) fn used_layouts(program: &Program) -> impl Iterator<Item = &Layout> {
    program.nodes.iter().filter_map(|node| match node.step {
        Step::Position { layout } | Step::Load { layout, .. } | Step::Gather { layout, .. } => {
            Some(&program.layouts[layout])
        }
        _ => None,
    })
}

/// Whether the largest input's neighbouring elements belong to one row, rather than to neighbouring ones. The
/// first `kept` axes tell the rows apart.
pub(super) fn reads_along_rows(shape: &[usize], kept: usize, program: &Program) -> bool {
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
            Step::Select(..) | Step::Cast(..) | Step::Bitcast { .. } | Step::Total { .. } => {}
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
