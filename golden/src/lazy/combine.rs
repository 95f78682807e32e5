//! Joins the programs of several tensors, which is how elementwise ops fuse.

use std::sync::Arc;

use super::axes::common_axes;
use super::{Formula, Launcher, Lazy};
use crate::Scalar;
use crate::kernel::{Index, Layout, MAX_INPUTS, Node, Program, Shape, Step};

/// Longer programs are cut: they gain little, and each op copies its operands' programs.
const MAX_NODES: usize = 64;

/// The shape to which all of `shapes` broadcast.
pub(super) fn broadcast_shape<'s>(shapes: impl IntoIterator<Item = &'s [usize]>) -> Shape {
    let mut joined = Shape::new();
    for shape in shapes {
        joined.insert_many(0, std::iter::repeat_n(1, shape.len().saturating_sub(joined.len())));
        for (joined, &size) in joined.iter_mut().rev().zip(shape.iter().rev()) {
            if *joined == 1 {
                *joined = size;
            }
        }
    }
    joined
}

impl Lazy {
    /// `step` of the elements of `operands`, which broadcast against each other.
    pub(crate) fn apply<const N: usize>(
        operands: [Self; N],
        scalar: Scalar,
        step: impl FnOnce([usize; N]) -> Step,
        launcher: &Launcher,
    ) -> Self {
        let (mut joined, roots) = Self::joined(operands, launcher);
        if joined.is_empty() {
            return Self::zeros(&joined.shape, scalar);
        }
        joined.program.nodes.push(Node { step: step(roots), scalar });
        joined.merged()
    }

    /// Reads `dim` at the positions in `index`, clamped. The other dimensions broadcast.
    pub(crate) fn gathered(self, dim: usize, index: Self, launcher: &Launcher) -> Self {
        let (size, scalar) = (self.shape[dim], self.scalar());
        let mut row_shape = self.shape.clone();
        row_shape[dim] = 1;
        if let Some(value) = self.constant() {
            let shape = broadcast_shape([&row_shape[..], index.shape()]);
            return Self::splat(&shape, value);
        }
        let dims = self.shape.clone();
        let table = self.aligned(&dims, launcher).0.merged().in_memory(launcher);
        let (table, span) = table.on_one_axis(dim, launcher);
        let stride = span.map(|axis| table.program.layouts[0].strides[axis]).sum();
        let first_row = table.merged().sliced(dim, 0, 1, 1, launcher);
        let (mut joined, [_, node]) = Self::joined([first_row, index], launcher);
        if joined.is_empty() {
            return Self::zeros(&joined.shape, scalar);
        }
        let step = Step::Gather { input: 0, layout: 0, index: Index { node, size, stride } };
        joined.program.nodes.push(Node { step, scalar: joined.program.inputs[0].dtype().scalar() });
        prune(&mut joined.program, &mut []);
        joined.merged().cast(scalar.dtype())
    }

    /// One program that computes all of `operands` over their broadcast shape, and the node of each.
    /// Unless the first is computed, its layout and its input keep their values and come first.
    pub(super) fn joined<const N: usize>(operands: [Self; N], launcher: &Launcher) -> (Self, [usize; N]) {
        let shape = broadcast_shape(operands.iter().map(Self::shape));
        let mut operands = operands.map(|operand| operand.broadcast(&shape, launcher));
        if shape.contains(&0) {
            return (Self::zeros(&shape, Scalar::Bool), [0; N]);
        }
        loop {
            let axes = share_axes(&mut operands, launcher);
            let program = Program::new(Vec::new(), Vec::new(), Vec::new());
            let mut joined = Self { shape: shape.clone(), axes, program };
            let roots = operands.each_ref().map(|operand| append(&mut joined.program, &operand.program));
            match worth_storing(&operands, &joined) {
                Some(index) => operands[index] = operands[index].clone().merged().stored(launcher),
                None => return (joined, roots),
            }
        }
    }
}

/// Puts all operands on the same axes. One that has none in common with those before it is stored.
fn share_axes(operands: &mut [Lazy], launcher: &Launcher) -> Shape {
    let mut axes = operands[0].axes.clone();
    for operand in &mut operands[1..] {
        match common_axes(&axes, &operand.axes) {
            Some(common) => axes = common,
            None => *operand = operand.clone().stored_in_order(launcher),
        }
    }
    operands.iter_mut().for_each(|operand| operand.split(&axes));
    axes
}

/// An operand that the joined program would compute many times over, or that makes it too large.
fn worth_storing(operands: &[Lazy], joined: &Lazy) -> Option<usize> {
    let computed = || (0..operands.len()).filter(|&index| operands[index].is_computed());
    let is_too_large = joined.program.nodes.len() >= MAX_NODES
        || joined.program.inputs.len() > MAX_INPUTS
        || !joined.totals_fit();
    let repeated = computed().find(|&index| operands[index].distinct_count() < joined.distinct_count());
    repeated.or_else(|| {
        computed().filter(|_| is_too_large).max_by_key(|&index| operands[index].program.nodes.len())
    })
}

/// The place of `item` in `items`, to which it is added if no entry is the `same`.
pub(super) fn intern<T: Clone>(items: &mut Vec<T>, item: &T, same: impl Fn(&T, &T) -> bool) -> usize {
    items.iter().position(|known| same(known, item)).unwrap_or_else(|| {
        items.push(item.clone());
        items.len() - 1
    })
}

/// Adds the nodes of `other` that are not in `formula` yet, and gives the one that is its result.
fn append(formula: &mut Formula, other: &Formula) -> usize {
    append_some(formula, other, |_| true)[other.nodes.len() - 1]
}

/// Adds the `wanted` nodes of `other`, and gives the new place of each.
fn append_some(formula: &mut Formula, other: &Formula, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let known = formula.nodes.len();
    let mut places = vec![0; other.nodes.len()];
    for (index, node) in other.nodes.iter().enumerate().filter(|&(index, _)| wanted(index)) {
        let mut step = node.step.map_nodes(|operand| places[operand]);
        if let Step::Position { layout }
        | Step::Load { layout, .. }
        | Step::Gather { layout, .. }
        | Step::Total { layout, .. } = &mut step
        {
            *layout = intern(&mut formula.layouts, &other.layouts[*layout], Layout::eq);
        }
        if let Step::Load { input, .. } | Step::Gather { input, .. } = &mut step {
            *input = intern(&mut formula.inputs, &other.inputs[*input], Arc::ptr_eq);
        }
        let node = Node { step, ..*node };
        places[index] = formula.nodes[..known].iter().position(|&old| old == node).unwrap_or_else(|| {
            formula.nodes.push(node);
            formula.nodes.len() - 1
        });
    }
    places
}

/// Drops what neither the result nor the `extra` nodes need, and renumbers those.
pub(super) fn prune(formula: &mut Formula, extra: &mut [usize]) {
    let mut is_used = vec![false; formula.nodes.len()];
    extra.iter().chain([&(formula.nodes.len() - 1)]).for_each(|&node| is_used[node] = true);
    for index in (0..formula.nodes.len()).rev() {
        if is_used[index] {
            formula.nodes[index].step.map_nodes(|operand| {
                is_used[operand] = true;
                operand
            });
        }
    }
    let mut pruned = Program::new(Vec::new(), Vec::new(), Vec::new());
    let places = append_some(&mut pruned, formula, |index| is_used[index]);
    extra.iter_mut().for_each(|node| *node = places[*node]);
    *formula = pruned;
}
