//! Tensors that are not computed yet.
//!
//! A [`Lazy`] is a scalar program over an iteration space. Elementwise ops extend the program, and
//! shape ops rewrite its layouts, so neither moves data. A kernel runs only when something needs the
//! values in memory.
//!
//! The iteration space has its own `axes`, which need not be the tensor's dimensions: only their
//! row-major orders agree. So every reshape is free, also after a permute or a broadcast, and a
//! dimension may span several axes.

mod axes;
mod combine;
mod engine;
mod movement;
mod products;
mod rows;
mod source;
mod store;
mod write;

use std::sync::Arc;

pub(crate) use engine::{Engine, Launcher};
pub(crate) use source::Source;

use crate::kernel::{Layout, Node, Program, Shape, Step, Unary};
use crate::{DType, Number, Scalar, Tensor};

type Formula = Program<Arc<Source>>;

#[derive(Debug, Clone)]
pub(crate) struct Lazy {
    shape: Shape,
    axes: Shape,
    /// A constant whenever the tensor is empty.
    program: Formula,
}

impl Lazy {
    pub(crate) fn splat(shape: &[usize], value: Number) -> Self {
        let nodes = vec![Node { step: Step::Const(value), scalar: value.scalar() }];
        let program = Program::new(nodes, Vec::new(), Vec::new());
        Self { shape: shape.into(), axes: shape.into(), program }.merged()
    }

    pub(crate) fn zeros(shape: &[usize], scalar: Scalar) -> Self {
        Self::splat(shape, Number::Bool(false).cast(scalar.dtype()))
    }

    /// Each element's row-major position.
    pub(crate) fn positions(shape: &[usize]) -> Self {
        let scalar = if count(shape) <= i32::MAX as usize { Scalar::I32 } else { Scalar::I64 };
        Self::leaf(
            shape,
            shape,
            Layout::contiguous(shape),
            Node { step: Step::Position { layout: 0 }, scalar },
        )
    }

    /// All of `source`, in row-major order.
    pub(crate) fn whole(shape: &[usize], source: Arc<Source>) -> Self {
        Self::view(shape, shape, Layout::contiguous(shape), source)
    }

    pub(crate) fn of_tensor(tensor: &Tensor) -> Self {
        Self::whole(tensor.shape(), Source::host(tensor))
    }

    fn view(shape: &[usize], axes: &[usize], layout: Layout, source: Arc<Source>) -> Self {
        let load = Node { step: Step::Load { input: 0, layout: 0 }, scalar: source.dtype().scalar() };
        let mut view = Self::leaf(shape, axes, layout, load);
        if !view.is_empty() {
            view.program.inputs.push(source);
        }
        view
    }

    fn leaf(shape: &[usize], axes: &[usize], layout: Layout, node: Node) -> Self {
        if shape.contains(&0) {
            return Self::zeros(shape, node.scalar);
        }
        let program = Program::new(vec![node], vec![layout], Vec::new());
        Self { shape: shape.into(), axes: axes.into(), program }.merged()
    }

    pub(crate) fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub(crate) fn scalar(&self) -> Scalar {
        self.program.scalar()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    pub(crate) fn reshaped(mut self, shape: &[usize]) -> Self {
        assert_eq!(count(shape), count(&self.shape), "cannot reshape {:?} to {shape:?}", self.shape);
        self.shape = shape.into();
        self
    }

    /// The value of every element, if the program is a constant.
    pub(crate) fn constant(&self) -> Option<Number> {
        match self.program.nodes[..] {
            [Node { step: Step::Const(value), .. }] => Some(value),
            _ => None,
        }
    }

    /// The narrowest element type that is known to hold every value.
    fn exact_dtype(&self) -> DType {
        self.exact_dtype_of(self.program.nodes.len() - 1)
    }

    fn exact_dtype_of(&self, node: usize) -> DType {
        let Node { step, scalar } = self.program.nodes[node];
        match step {
            Step::Load { input, .. } | Step::Gather { input, .. } => self.program.inputs[input].dtype(),
            Step::Cast(dtype, x) => {
                Some(self.exact_dtype_of(x)).filter(|&from| dtype.holds(from)).unwrap_or(dtype)
            }
            Step::Unary(Unary::Neg | Unary::Abs, x) => {
                Some(self.exact_dtype_of(x)).filter(|from| from.is_float()).unwrap_or(scalar.dtype())
            }
            _ => scalar.dtype(),
        }
    }

    /// Whether `dtype` is known to hold every value.
    fn fits(&self, dtype: DType) -> bool {
        match self.constant() {
            Some(value) => value.cast(dtype).cast(value.scalar().dtype()) == value,
            None => dtype.holds(self.exact_dtype()),
        }
    }

    /// The last node that changes a value: the ones after it only widen.
    fn significant_node(&self) -> usize {
        let mut node = self.program.nodes.len() - 1;
        while let Step::Cast(dtype, x) = self.program.nodes[node].step
            && dtype.holds(self.exact_dtype_of(x))
        {
            node = x;
        }
        node
    }

    /// The buffer and layout, if the values lie in memory as they are, or in a narrower type.
    fn as_view(&self) -> Option<(&Arc<Source>, &Layout)> {
        match self.program.nodes[self.significant_node()].step {
            Step::Load { input, layout } => {
                Some((&self.program.inputs[input], &self.program.layouts[layout]))
            }
            _ => None,
        }
    }

    /// Whether storing this tensor would save its readers any work.
    pub(crate) fn is_computed(&self) -> bool {
        self.significant_node() > 0
    }

    pub(crate) fn uses_f64(&self) -> bool {
        self.program.nodes.iter().any(|node| node.scalar == Scalar::F64)
    }

    /// Rounds or wraps to `dtype`. A conversion that changes no value costs at most a widening.
    pub(crate) fn cast(mut self, dtype: DType) -> Self {
        if let Some(value) = self.constant() {
            return Self::splat(&self.shape, value.cast(dtype));
        }
        // Out of range, a float saturates where the integer that it was widened from would wrap.
        if dtype.is_float() || !self.scalar().is_float() || self.fits(dtype) {
            self.program.nodes.truncate(self.significant_node() + 1);
        }
        if self.scalar() == dtype.scalar() && self.fits(dtype) {
            return self;
        }
        self.then(dtype.scalar(), |x| Step::Cast(dtype, x))
    }

    /// Applies one more step to the result.
    fn then(mut self, scalar: Scalar, step: impl FnOnce(usize) -> Step) -> Self {
        let step = step(self.program.nodes.len() - 1);
        self.program.nodes.push(Node { step, scalar });
        self
    }
}

/// The number of elements. It saturates, so that an absurd size ends as a failed allocation.
pub(crate) fn count(shape: &[usize]) -> usize {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}
