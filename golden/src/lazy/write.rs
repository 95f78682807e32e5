//! The kernels that write into part of a buffer.

use std::cmp::Reverse;
use std::sync::Arc;

use super::combine::{broadcast_shape, prune};
use super::{Launcher, Lazy, Source, count};
use crate::kernel::{Combiner, Index, Kernel, Layout, Node, Scatter, Shape, Step, Store};
use crate::{DType, Scalar};

impl Lazy {
    /// A tensor made of `pieces`, each with its first position. They have one type, and cover `shape`.
    pub(crate) fn assembled(shape: &[usize], pieces: Vec<(Shape, Self)>, launcher: &Launcher) -> Self {
        let largest = pieces.iter().map(|(_, piece)| piece).max_by_key(|piece| piece.distinct_count());
        let largest = largest.expect("there is a piece");
        let scalar = largest.scalar();
        if shape.contains(&0) {
            return Self::zeros(shape, scalar);
        }
        let dtype = storage_for(largest, pieces.iter().map(|(_, piece)| piece));
        let layout = largest.clone().layout_like(shape);
        let mut target = launcher.allocate(dtype, count(shape));
        for (start, piece) in pieces {
            let origin = Layout { offset: layout.at(&start), ..layout.clone() };
            target = piece.store_into(target, &origin, launcher);
        }
        Self::view(shape, shape, layout, target).cast(scalar.dtype())
    }

    /// This tensor with `values`, of the same rank and type, in place of the elements from `start` on.
    pub(crate) fn written(self, start: &[usize], values: Self, launcher: &Launcher) -> Self {
        let (shape, scalar) = (self.shape.clone(), self.scalar());
        let origin = region(&shape, start, &values.shape);
        if values.is_empty() {
            return self;
        }
        let dtype = self.storage_with(&values);
        let target = values.store_into(self.into_source(dtype, launcher), &origin, launcher);
        Self::whole(&shape, target).cast(scalar.dtype())
    }

    /// As [`written`](Self::written), but `index` gives each value's position along `dim`, counted
    /// from `start`. `index` and `values` broadcast against each other.
    pub(crate) fn scattered(
        self,
        (start, dim): (&[usize], usize),
        [index, values]: [Self; 2],
        combiner: Option<Combiner>,
        launcher: &Launcher,
    ) -> Self {
        let (shape, scalar) = (self.shape.clone(), self.scalar());
        let space = broadcast_shape([index.shape(), values.shape()]);
        let mut extent = space.clone();
        extent[dim] = 0;
        let mut origin = region(&shape, start, &extent);
        let (size, stride) = (shape[dim] - start[dim], std::mem::take(&mut origin.strides[dim]));
        if space.contains(&0) || size == 0 {
            return self;
        }
        let dtype = if combiner.is_some() { scalar.dtype() } else { self.storage_with(&values) };

        let order: Shape = (0..space.len()).filter(|&other| other != dim).chain([dim]).collect();
        let lanes_and_steps = [count(&space) / space[dim], space[dim]];
        let operands = [Self::addresses(&space, origin), index, values].map(|operand| {
            let operand = operand.settled(launcher).broadcast(&space, launcher).permuted(&order, launcher);
            operand.aligned(&lanes_and_steps, launcher).0.merged()
        });
        let (joined, [_, mut node, value]) = Self::joined(operands, launcher);
        let (mut joined, spans) = joined.aligned(&lanes_and_steps, launcher);
        let layout = joined.program.layouts[0].clone();
        joined.program.nodes.push(Node { step: Step::Cast(dtype, value), scalar: dtype.scalar() });
        prune(&mut joined.program, std::slice::from_mut(&mut node));

        let target = self.into_source(dtype, launcher);
        let target = launcher.launch((dtype, target.len()), joined.uses_f64(), |bind| {
            let (program, target) = (bind.program(joined.program)?, bind.buffer(target)?);
            let (serial, index) = (spans[1].len(), Index { node, size, stride });
            Ok(Kernel::Scatter(Scatter::new(
                Store::new(&joined.axes, program, target, layout),
                index,
                serial,
                combiner,
            )))
        });
        Self::whole(&shape, target).cast(scalar.dtype())
    }

    /// The type in which to keep this tensor once it has `values` too. A splat has none of its own yet.
    fn storage_with(&self, values: &Self) -> DType {
        if self.constant().is_some() { storage_for(values, [self]) } else { storage_for(self, [values]) }
    }

    /// Stands for `layout` while programs are joined, so that it follows their changes of axes.
    fn addresses(shape: &[usize], layout: Layout) -> Self {
        Self::leaf(shape, shape, layout, Node { step: Step::Position { layout: 0 }, scalar: Scalar::I64 })
    }

    /// Writes this tensor to `target`, at the places that `layout` gives over its dimensions.
    fn store_into(self, target: Arc<Source>, layout: &Layout, launcher: &Launcher) -> Arc<Source> {
        if self.is_empty() {
            return target;
        }
        let mut order: Shape = (0..self.shape.len()).collect();
        order.sort_by_key(|&dim| Reverse(layout.strides[dim]));
        let operands = [Self::addresses(&self.shape, layout.clone()), self.settled(launcher)];
        let (mut joined, [_, value]) = Self::joined(operands.map(|x| x.permuted(&order, launcher)), launcher);
        let layout = joined.program.layouts[0].clone();
        joined.program.nodes.truncate(value + 1);
        prune(&mut joined.program, &mut []);
        launcher.launch((target.dtype(), target.len()), joined.uses_f64(), |bind| {
            let (program, target) = (bind.program(joined.program)?, bind.buffer(target)?);
            Ok(Kernel::Store(Store::new(&joined.axes, program, target, layout)))
        })
    }

    /// A dense layout for `shape` whose dimensions lie in the order in which this tensor's do.
    fn layout_like(mut self, shape: &[usize]) -> Layout {
        let mut order: Shape = (0..shape.len()).collect();
        let dims = self.shape.clone();
        if !self.is_empty()
            && let Some(spans) = self.try_align(&dims)
            && let Some(leading) = self.leading_layout()
            && !leading.strides.contains(&0)
        {
            let mut long_dims: Shape = (0..dims.len()).filter(|&dim| dims[dim] > 1).collect();
            long_dims.sort_by_key(|&dim| Reverse(leading.strides[spans[dim].start].abs()));
            order.iter_mut().filter(|dim| dims[**dim] > 1).zip(long_dims).for_each(|(slot, dim)| *slot = dim);
        }
        let mut layout = Layout::contiguous(shape);
        let sizes: Shape = order.iter().map(|&dim| shape[dim]).collect();
        for (&dim, stride) in order.iter().zip(Layout::contiguous(&sizes).strides) {
            layout.strides[dim] = stride;
        }
        layout
    }
}

/// The element type of `model` if that holds all of `others` too, and otherwise its compute type.
fn storage_for<'l>(model: &Lazy, others: impl IntoIterator<Item = &'l Lazy>) -> DType {
    let narrow = model.exact_dtype();
    if others.into_iter().all(|other| other.fits(narrow)) { narrow } else { model.scalar().dtype() }
}

/// The layout of the `extent` elements from `start` on, within a row-major `shape`.
fn region(shape: &[usize], start: &[usize], extent: &[usize]) -> Layout {
    let has_rank = start.len() == shape.len() && extent.len() == shape.len();
    assert!(
        has_rank && (0..shape.len()).all(|dim| start[dim] + extent[dim] <= shape[dim]),
        "{extent:?} elements from {start:?} on do not lie within {shape:?}"
    );
    let whole = Layout::contiguous(shape);
    Layout { offset: whole.at(start), ..whole }
}
