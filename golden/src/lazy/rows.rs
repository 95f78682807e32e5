//! Programs that use totals of their own rows, so that a softmax or a norm is one kernel.
//!
//! A total names a layout that numbers the rows, and so follows every reshape and permute. An op that repeats
//! or drops elements would change what the rows hold, so it stores such a tensor first.

use std::cmp::Reverse;
use std::sync::Arc;

use super::axes::merge;
use super::combine::intern;
use super::{Formula, Launcher, Lazy, Source, count};
use crate::DType;
use crate::kernel::{Combiner, Kernel, Layout, MAX_INPUTS, Rows, RowsSize, Shape, Step};

/// Each total is a pass over the row, and a GPU computes its operand again in each later pass.
const MOST_TOTALS: usize = 3;
/// A longer program is stored before totals of it are found.
const MOST_NODES_BEFORE: usize = 16;

/// The layout that each total of `formula` names.
fn total_layouts(formula: &Formula) -> impl Iterator<Item = usize> {
    formula.nodes.iter().filter_map(|node| match node.step {
        Step::Total { layout, .. } => Some(layout),
        _ => None,
    })
}

impl Lazy {
    /// Whether the backend would rather find totals over `dims` inside the kernel that uses them.
    pub(crate) fn suits_totals(&self, dims: &[usize], launcher: &Launcher) -> bool {
        let is_joined = |dim: &usize| dims.contains(dim);
        let long_dims = || (0..self.shape.len()).filter(|&dim| self.shape[dim] > 1);
        let len: usize = long_dims().filter(is_joined).map(|dim| self.shape[dim]).product();
        let are_interleaved = !long_dims().skip_while(|dim| !is_joined(dim)).all(|dim| is_joined(&dim));
        !self.is_empty()
            && len > 1
            && self.distinct_count() == count(&self.shape)
            && launcher.engine.backend.supports_rows(RowsSize::new(
                count(&self.shape) / len,
                len,
                are_interleaved,
            ))
    }

    /// Whether the steps of a softmax or a norm can follow in the same program.
    pub(crate) fn leaves_room_for_totals(&self) -> bool {
        !self.has_totals()
            && self.program.nodes.len() <= MOST_NODES_BEFORE
            && self.program.inputs.len() + 2 <= MAX_INPUTS
    }

    /// At each position, the total over `dims` of this tensor, which [suits](Self::suits_totals) that.
    pub(crate) fn totalled(self, dims: &[usize], combiner: Combiner, launcher: &Launcher) -> Self {
        let (shape, scalar) = (self.shape.clone(), self.scalar());
        let (values, spans) = self.aligned(&shape, launcher);
        let joined_axes = || dims.iter().flat_map(|&dim| spans[dim].clone());
        let mut rows = values.axes.clone();
        joined_axes().for_each(|axis| rows[axis] = 1);
        let mut numbers = Layout::contiguous(&rows);
        joined_axes().for_each(|axis| numbers.strides[axis] = 0);
        let mut totals = values.clone();
        let layout = intern(&mut totals.program.layouts, &numbers, Layout::eq);
        match totals.then(scalar, |value| Step::Total { combiner, value, layout }) {
            totals if totals.totals_fit() => totals.merged(),
            _ => values.settled(launcher).totalled(dims, combiner, launcher),
        }
    }

    pub(super) fn has_totals(&self) -> bool {
        total_layouts(&self.program).next().is_some()
    }

    /// Whether one kernel can find all of the program's totals.
    pub(super) fn totals_fit(&self) -> bool {
        let Some(first) = total_layouts(&self.program).next() else { return true };
        total_layouts(&self.program).all(|layout| layout == first)
            && total_layouts(&self.program).count() <= MOST_TOTALS
    }

    /// The same values, with no total left to find.
    pub(crate) fn settled(self, launcher: &Launcher) -> Self {
        if self.has_totals() { self.stored(launcher) } else { self }
    }

    /// Computes a tensor that has totals, in row-major order.
    pub(super) fn mapped_by_rows(mut self, output: DType, launcher: &Launcher) -> Arc<Source> {
        let rows = total_layouts(&self.program).next().expect("there is a total");
        let mut order: Shape = (0..self.axes.len()).collect();
        let strides = self.program.layouts[rows].strides.clone();
        order.sort_by_key(|&axis| Reverse(strides[axis]));
        self.program.layouts.push(Layout::contiguous(&self.axes));
        self.walk(&self.keep(order));
        let (rank, kept) = (self.axes.len(), strides.iter().filter(|&&stride| stride != 0).count());
        merge(&mut self.axes, &mut self.program.layouts, kept..rank);
        let kept = merge(&mut self.axes, &mut self.program.layouts, 0..kept);
        let layout = self.program.layouts.pop().expect("the output's layout was added");
        launcher.launch((output, count(&self.axes)), self.uses_f64(), |bind| {
            Ok(Kernel::Rows(Rows::new(&self.axes, kept, bind.program(self.program)?, layout, output)))
        })
    }
}
