//! Scalar expressions, evaluated at each position of an iteration space.

use ttir_tensor::{DType, Number, Scalar};

use super::{Combiner, Layout};
use crate::Buffer;

/// A straight-line scalar program. Nodes refer to earlier ones, all are used, and the last is the result.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Program<Input = Buffer> {
    /// The steps.
    pub nodes: Vec<Node>,
    /// The layouts that nodes name, each with one stride for every axis of the kernel's shape.
    pub layouts: Vec<Layout>,
    /// The buffers that nodes read: distinct, not empty, and at most [`MAX_INPUTS`].
    pub inputs: Vec<Input>,
}

/// The most buffers that one program reads. WebGPU promises only eight bindings.
pub const MAX_INPUTS: usize = 5;

impl<Input> Program<Input> {
    /// The program of `nodes`, which name `layouts` and `inputs` by their positions.
    pub fn new(nodes: Vec<Node>, layouts: Vec<Layout>, inputs: Vec<Input>) -> Self {
        Self { nodes, layouts, inputs }
    }

    /// The type of the result.
    pub fn scalar(&self) -> Scalar {
        self.nodes[self.nodes.len() - 1].scalar
    }
}

/// One step of a [`Program`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    /// What is computed.
    pub step: Step,
    /// The type of its value.
    pub scalar: Scalar,
}

/// What a [`Node`] computes. A bare `usize` is the index of an earlier node.
///
/// Nothing converts implicitly: the operands of a step have one type. Each float step rounds on its
/// own, integers wrap, and subnormal floats may be flushed to zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The same value at every position.
    Const(Number),
    /// The layout's own value at this position, as `I32` where all fit and as `I64` otherwise.
    Position {
        /// A position in [`Program::layouts`].
        layout: usize,
    },
    /// The element at the layout's value, which is always in bounds, in its compute type.
    Load {
        /// A position in [`Program::inputs`].
        input: usize,
        /// A position in [`Program::layouts`].
        layout: usize,
    },
    /// As `Load`, further on by a computed index, which is clamped into its range.
    Gather {
        /// A position in [`Program::inputs`].
        input: usize,
        /// A position in [`Program::layouts`].
        layout: usize,
        /// The computed part of the place.
        index: Index,
    },
    /// A function of one node.
    Unary(Unary, usize),
    /// A function of two nodes.
    Binary(Binary, usize, usize),
    /// Gives a `Bool`. `false` is less than `true`.
    Compare(Compare, usize, usize),
    /// `Select(condition, if_true, if_false)`, on a `Bool` condition.
    Select(usize, usize, usize),
    /// [`Number::cast`]: rounds or wraps to an element type, and stays in its compute type.
    Cast(DType, usize),
    /// Reads the bits that `from` stores for the value as a `to`, which has the same size.
    Bitcast {
        /// The type that encodes the value.
        from: DType,
        /// The type that decodes the bits.
        to: DType,
        /// The node that gives the value.
        value: usize,
    },
    /// A node that is not `Bool`, joined over the whole row that this position is in, as by a
    /// [`Reduce`](super::Reduce). Only in a [`Rows`](super::Rows) kernel.
    Total {
        /// Joins the values.
        combiner: Combiner,
        /// The node that gives the values.
        value: usize,
        /// A position in [`Program::layouts`], whose value is the row's row-major number.
        layout: usize,
    },
}

impl Step {
    /// This step with each node that it reads replaced by `renumber`'s answer.
    pub fn map_nodes(self, mut renumber: impl FnMut(usize) -> usize) -> Self {
        match self {
            Self::Const(_) | Self::Position { .. } | Self::Load { .. } => self,
            Self::Gather { input, layout, index } => {
                Self::Gather { input, layout, index: Index { node: renumber(index.node), ..index } }
            }
            Self::Unary(op, x) => Self::Unary(op, renumber(x)),
            Self::Binary(op, a, b) => Self::Binary(op, renumber(a), renumber(b)),
            Self::Compare(op, a, b) => Self::Compare(op, renumber(a), renumber(b)),
            Self::Select(condition, a, b) => Self::Select(renumber(condition), renumber(a), renumber(b)),
            Self::Cast(dtype, x) => Self::Cast(dtype, renumber(x)),
            Self::Bitcast { from, to, value } => Self::Bitcast { from, to, value: renumber(value) },
            Self::Total { combiner, value, layout } => {
                Self::Total { combiner, value: renumber(value), layout }
            }
        }
    }
}

/// A computed position along one axis of a buffer. Every position in range is in bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Index {
    /// The node that computes it, of any integer type.
    pub node: usize,
    /// The range is `0..size`, and is not empty.
    pub size: usize,
    /// The elements between one position and the next; may be zero or negative.
    pub stride: i64,
}

/// A function of one value. All but the first three take floats only, and follow C's `math.h` in
/// their special cases. They keep a relative error of a few ULP for tiny and huge arguments too;
/// for `Sin` and `Cos` of large arguments the error is absolute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unary {
    /// Not on `Bool`.
    Neg,
    /// Not on `Bool`.
    Abs,
    /// Logical on `Bool`, bitwise on integers; not on floats.
    Not,
    /// Rounds down.
    Floor,
    /// Rounds up.
    Ceil,
    /// Rounds toward zero.
    Trunc,
    /// Rounds to the nearest whole number, ties to even.
    RoundEven,
    /// The square root.
    Sqrt,
    /// `e^x`.
    Exp,
    /// `2^x`.
    Exp2,
    /// `e^x - 1`.
    Expm1,
    /// The natural logarithm.
    Log,
    /// `log(1 + x)`.
    Log1p,
    /// The sine of radians.
    Sin,
    /// The cosine of radians.
    Cos,
    /// The hyperbolic tangent.
    Tanh,
    /// The error function.
    Erf,
    /// `1 - erf(x)`.
    Erfc,
}

/// A function of two values of one type. `Bool` takes only `And`, `Or` and `Xor`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
    /// Integers: toward zero, and `x / 0` is `x`.
    Div,
    /// C's `fmod`: exact, with the dividend's sign. Integers: `x % 0` is 0.
    Rem,
    /// C's `pow`. Integers: wraps; a negative exponent gives the true value cut toward zero, or 0.
    Pow,
    /// C's `atan2(y, x)`, on floats only.
    Atan2,
    /// NaN if either is.
    Min,
    /// NaN if either is.
    Max,
    /// Not on floats.
    And,
    /// Not on floats.
    Or,
    /// Not on floats.
    Xor,
    /// Integers only. The amount is taken modulo the type's width.
    Shl,
    /// As `Shl`. Copies of the sign enter a signed value, and zeros an unsigned one.
    Shr,
}

/// A comparison. With a NaN, only `Ne` holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Compare {
    /// `a == b`.
    Eq,
    /// `a != b`.
    Ne,
    /// `a < b`.
    Lt,
    /// `a <= b`.
    Le,
}
