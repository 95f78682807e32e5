//! Writes programs a step at a time.

use ttir_tensor::{DType, Number, Scalar};

use crate::Buffer;
use crate::kernel::{Binary, Combiner, Index, Kernel, Layout, Map, Node, Program, Reduce, Reduction, Step};

/// A program under construction. Each method adds a node and gives its index.
pub(crate) struct Draft(pub(crate) Program);

pub(crate) fn layout(offset: i64, strides: &[i64]) -> Layout {
    Layout { offset, strides: strides.into() }
}

impl Draft {
    pub(crate) fn new() -> Self {
        Self(Program { nodes: Vec::new(), layouts: Vec::new(), inputs: Vec::new() })
    }

    /// A program whose node 0 is a load.
    pub(crate) fn loading(buffer: &Buffer, offset: i64, strides: &[i64]) -> Self {
        let mut draft = Self::new();
        draft.load(buffer, offset, strides);
        draft
    }

    pub(crate) fn push(&mut self, step: Step) -> usize {
        let scalar = match step {
            Step::Const(value) => value.scalar(),
            Step::Position { .. } => Scalar::I32,
            Step::Load { input, .. } | Step::Gather { input, .. } => self.0.inputs[input].dtype().scalar(),
            Step::Unary(_, x)
            | Step::Binary(_, x, _)
            | Step::Select(_, x, _)
            | Step::Total { value: x, .. } => self.0.nodes[x].scalar,
            Step::Compare(..) => Scalar::Bool,
            Step::Cast(to, _) | Step::Bitcast { to, .. } => to.scalar(),
        };
        self.0.nodes.push(Node { step, scalar });
        self.0.nodes.len() - 1
    }

    pub(crate) fn load(&mut self, buffer: &Buffer, offset: i64, strides: &[i64]) -> usize {
        let (input, layout) = (self.input(buffer), self.layout(offset, strides));
        self.push(Step::Load { input, layout })
    }

    pub(crate) fn gather(&mut self, buffer: &Buffer, offset: i64, strides: &[i64], index: Index) -> usize {
        let (input, layout) = (self.input(buffer), self.layout(offset, strides));
        self.push(Step::Gather { input, layout, index })
    }

    pub(crate) fn position(&mut self, scalar: Scalar, offset: i64, strides: &[i64]) -> usize {
        let layout = self.layout(offset, strides);
        let node = self.push(Step::Position { layout });
        self.0.nodes[node].scalar = scalar;
        node
    }

    /// The total of `value` over all axes of `shape` but the first `kept`.
    pub(crate) fn total(&mut self, combiner: Combiner, value: usize, shape: &[usize], kept: usize) -> usize {
        let mut numbers = Layout::contiguous(&shape[..kept]).strides;
        numbers.resize(shape.len(), 0);
        let layout = self.layout(0, &numbers);
        self.push(Step::Total { combiner, value, layout })
    }

    /// `value` in the type of `model`.
    pub(crate) fn constant(&mut self, model: usize, value: impl Into<Number>) -> usize {
        self.push(Step::Const(value.into().cast(self.0.nodes[model].scalar.dtype())))
    }

    /// `op` of a node and a constant.
    pub(crate) fn with(&mut self, op: Binary, node: usize, value: impl Into<Number>) -> usize {
        let constant = self.constant(node, value);
        self.push(Step::Binary(op, node, constant))
    }

    pub(crate) fn map(self, shape: &[usize], output: DType) -> Kernel {
        Kernel::Map(Map { shape: shape.into(), program: self.0, output })
    }

    pub(crate) fn reduce(self, shape: &[usize], kept: usize, reduction: Reduction, output: DType) -> Kernel {
        Kernel::Reduce(Reduce { shape: shape.into(), kept, program: self.0, reduction, output })
    }

    fn input(&mut self, buffer: &Buffer) -> usize {
        self.0.inputs.iter().position(|input| input.is(buffer)).unwrap_or_else(|| {
            self.0.inputs.push(buffer.clone());
            self.0.inputs.len() - 1
        })
    }

    fn layout(&mut self, offset: i64, strides: &[i64]) -> usize {
        self.0.layouts.push(layout(offset, strides));
        self.0.layouts.len() - 1
    }
}
