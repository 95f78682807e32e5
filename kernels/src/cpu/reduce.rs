//! `Reduce`. Blocks are totalled in short runs and the runs in a fixed binary tree, which keeps the
//! error of a long sum small and lets threads share it without changing it.

use std::cmp::Reverse;
use std::ops::Range;

use ttir_tensor::Scalar;

use super::convert;
use super::evaluator::Evaluator;
use super::fold::{Fold, fill, fold, fold_bf16};
use super::lanes::lane_size;
use super::level::Level;
use super::map::map;
use super::plan::{Plan, Value};
use super::register::Register;
use super::space::{Axes, BLOCK, GRAIN, Region, Space, axes_where, members};
use super::strided::by_size;
use super::strips::Strips;
use crate::kernel::draft::Draft;
use crate::kernel::{
    Binary, Combiner, Compare, Kernel, Layout, Map, Program, Reduce, Reduction, Shape, Step,
};
use crate::{BackendError, Buffer, host};

/// The most blocks that are joined one after another.
const RUN: usize = 16;

pub(super) fn reduce(level: Level, kernel: &Reduce, out: &mut [u8]) -> Result<(), BackendError> {
    let scalar = kernel.program.scalar();
    let combiner = match kernel.reduction {
        Reduction::ArgMax => return reduce(level, &first_position_of_largest(level, kernel)?, out),
        Reduction::Combine(combiner) => combiner,
    };
    if kernel.output.scalar() != scalar {
        let totals = reduced(level, Reduce { output: scalar.dtype(), ..kernel.clone() })?;
        let program = Draft::loading(&totals, 0, &[1]).0;
        return map(level, &Map { shape: [totals.len()][..].into(), program, output: kernel.output }, out);
    }
    let mut space =
        Space::new(&kernel.shape, &axis_order(kernel), &kernel.program.layouts, &kept_layout(kernel));
    // Reductions have short programs and write little, so a larger block still fits the cache.
    space.grow_tile(2 * BLOCK);
    let mut plan = Plan::new(&space, &kernel.program)?;
    let (values, fold) = (plan.result(), fold(combiner, scalar));
    let (values, fold_values) =
        plan.stored_bf16(values).map_or((values, fold), |stored| (stored, fold_bf16(combiner)));
    let kept = axes_where(space.rank(), |axis| space.output().strides[axis] != 0);
    let identity = combiner.identity(scalar).to_bits(scalar.dtype());
    let totals = Totals { level, plan: &plan, values, kept, fold_values, fold, identity, scalar };

    // A group is the positions of a block of totals.
    let mut group_tile = space.shape.clone();
    members(kept).for_each(|axis| group_tile[axis] = space.tile[axis]);
    space.share(plan.instructions.len(), out, kernel.output.size(), &|region, mut out| {
        let mut evaluator = totals.evaluator();
        let (mut lanes, mut elements) = (Register::default(), Register::default());
        region.visit_all(&group_tile, |group| {
            let len = group.len_along(kept);
            let mut found = lanes.bytes_mut(len * lane_size(scalar));
            totals.find(&mut evaluator, group, 0..group.count(&space.tile), found);
            if let Some(narrow) = convert::narrow(kernel.output) {
                let lanes = std::mem::replace(&mut found, elements.bytes_mut(len * kernel.output.size()));
                narrow(&mut Strips::plain(level), found, &[lanes, &[], &[]]);
            }
            out.write(group, found);
        });
    });
    Ok(())
}

/// Where each position's total goes.
fn kept_layout(Reduce { shape, kept, .. }: &Reduce) -> Layout {
    let mut layout = Layout::contiguous(&shape[..*kept]);
    layout.strides.resize(shape.len(), 0);
    layout
}

/// Kept axes, then reduced ones, each as the largest input has them. One kept axis goes last if
/// vectors are better laid along it, and so across totals.
fn axis_order(Reduce { shape, kept, program, .. }: &Reduce) -> Shape {
    let mut order: Shape = (0..shape.len()).filter(|&axis| shape[axis] > 1).collect();
    let Some(strides) = largest_input(shape, program).map(|layout| &layout.strides) else { return order };
    // An axis along which nothing new is read counts as the outermost.
    let distance = |axis: usize| strides[axis].unsigned_abs().wrapping_sub(1);
    order.sort_by_key(|&axis| (axis >= *kept, Reverse(distance(axis))));
    let kept_count = order.partition_point(|axis| axis < kept);
    if let ([.., inner_kept], [.., inner_reduced]) = order.split_at(kept_count) {
        let (width, count) = (shape[*inner_kept], shape[*kept..].iter().product::<usize>());
        let is_nearer = distance(*inner_kept) < distance(*inner_reduced);
        if (is_nearer && width >= 8) || (count < 16 && width > count) {
            order[kept_count - 1..].rotate_left(1);
        }
    }
    order
}

fn largest_input<'p>(shape: &[usize], program: &'p Program) -> Option<&'p Layout> {
    let loads = program.nodes.iter().filter_map(|node| match node.step {
        Step::Load { layout, .. } | Step::Gather { layout, .. } => Some(&program.layouts[layout]),
        _ => None,
    });
    loads.max_by_key(|layout| {
        shape
            .iter()
            .zip(&layout.strides)
            .filter(|(_, stride)| **stride != 0)
            .map(|(size, _)| size)
            .product::<usize>()
    })
}

/// Runs `kernel` into a new buffer.
fn reduced(level: Level, kernel: Reduce) -> Result<Buffer, BackendError> {
    host::run(Kernel::Reduce(kernel.clone()), |_, out| reduce(level, &kernel, out))
}

/// Finds the largest values, and gives the kernel that finds the least position of each.
fn first_position_of_largest(level: Level, kernel: &Reduce) -> Result<Reduce, BackendError> {
    let (reduction, output) = (Reduction::Combine(Combiner::Max), kernel.program.scalar().dtype());
    let largest = reduced(level, Reduce { reduction, output, ..kernel.clone() })?;
    let mut steps = Layout::contiguous(&kernel.shape).strides;
    steps[..kernel.kept].fill(0);

    let mut draft = Draft(kernel.program.clone());
    let value = draft.0.nodes.len() - 1;
    let largest = draft.load(&largest, 0, &kept_layout(kernel).strides);
    let is_equal = draft.push(Step::Compare(Compare::Eq, value, largest));
    let is_nan = draft.push(Step::Compare(Compare::Ne, value, value));
    let is_largest = draft.push(Step::Binary(Binary::Or, is_equal, is_nan));
    let position = draft.position(Scalar::I32, 0, &steps);
    let nowhere = draft.constant(position, i32::MAX);
    draft.push(Step::Select(is_largest, position, nowhere));
    Ok(Reduce { program: draft.0, reduction: Reduction::Combine(Combiner::Min), ..kernel.clone() })
}

struct Totals<'k> {
    level: Level,
    plan: &'k Plan<'k>,
    values: Value,
    kept: Axes,
    fold_values: Fold,
    fold: Fold,
    identity: u64,
    scalar: Scalar,
}

impl<'k> Totals<'k> {
    fn evaluator(&self) -> Evaluator<'k> {
        Evaluator::new(self.level, self.plan, &[self.values])
    }

    /// Sets `totals` to those of some blocks of `group`.
    fn find(&self, evaluator: &mut Evaluator<'k>, group: &Region, blocks: Range<usize>, totals: &mut [u8]) {
        let size = lane_size(self.scalar);
        if blocks.len() <= RUN {
            // The totals that lie side by side in a block: those of the axes after the last reduced one.
            let inner = (0..group.extent.len()).rev().take_while(|axis| self.kept >> axis & 1 == 1);
            let width = inner.map(|axis| group.extent[axis]).product();
            by_size!(size, fill(totals, self.identity));
            return group.visit(&self.plan.space.tile, blocks, |block| {
                evaluator.run(block);
                evaluator
                    .consume(self.values, |strips, values| (self.fold_values)(strips, totals, values, width));
            });
        }
        let middle = blocks.start + blocks.len() / 2;
        let (early, late) = (blocks.start..middle, middle..blocks.end);
        let mut register = Register::default();
        let late_totals = register.bytes_mut(totals.len());
        if late.len() * 2 * BLOCK * self.plan.instructions.len() >= GRAIN {
            rayon::join(
                || self.find(evaluator, group, early, totals),
                || self.find(&mut self.evaluator(), group, late, late_totals),
            );
        } else {
            self.find(evaluator, group, early, totals);
            self.find(evaluator, group, late, late_totals);
        }
        (self.fold)(&mut Strips::plain(self.level), totals, late_totals, late_totals.len() / size);
    }
}
