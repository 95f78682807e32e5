//! The primitives that every [`Backend`](crate::Backend) implements.
//!
//! Each kernel makes one buffer. Unless it says otherwise, that buffer is new and row-major, and
//! values are converted to its element type as by [`Number::cast`](crate::Number::cast). No shape
//! has an empty axis, though a shape may have no axes. A result never depends on timing or on the
//! number of threads. [`Reference`](crate::Reference) is the plainest statement of each kernel.

pub mod conformance;
pub(crate) mod draft;
mod layout;
mod program;

pub use layout::{Layout, Shape, unravel};
pub use program::{Binary, Compare, Index, MAX_INPUTS, Node, Program, Step, Unary};

use crate::{Buffer, DType, Number, Scalar};

/// One unit of work for a backend.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Kernel {
    Map(Map),
    Store(Store),
    Scatter(Scatter),
    Reduce(Reduce),
    Scan(Scan),
    Sort(Sort),
    Matmul(Matmul),
    Conv(Conv),
}

impl Kernel {
    /// The element type and length of the buffer that this kernel gives.
    pub fn output(&self) -> (DType, usize) {
        match self {
            Self::Map(map) => (map.output, map.shape.iter().product()),
            Self::Store(Store { target, .. }) | Self::Scatter(Scatter { target, .. }) => {
                (target.dtype(), target.len())
            }
            Self::Reduce(reduce) => (reduce.output, reduce.shape[..reduce.kept].iter().product()),
            Self::Scan(scan) => (scan.input.dtype(), scan.input.len()),
            Self::Sort(sort) => (DType::I32, sort.input.len() / sort.row * sort.keep),
            Self::Matmul(Matmul { batch, m, n, output, .. }) => {
                (*output, batch.iter().product::<usize>() * m * n)
            }
            Self::Conv(conv) => {
                let pixels: usize = conv.windows.iter().map(|window| window.output).product();
                (conv.output, conv.batch * pixels * conv.groups * conv.group_outputs)
            }
        }
    }
}

/// Evaluates a program at every position of `shape`.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Map {
    pub shape: Shape,
    pub program: Program,
    pub output: DType,
}

/// A [`Map`] into part of `target`, which it gives back. The other elements keep their values.
///
/// `target` is written in place if nothing shares it, and is copied first otherwise, as it is when
/// the program reads it too.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Store {
    pub shape: Shape,
    pub program: Program,
    pub target: Buffer,
    /// Where each position goes: in bounds, and no two to one element.
    pub layout: Layout,
}

/// A [`Store`] to computed places, which may repeat. A write whose index is out of range is dropped.
///
/// Only positions that differ in nothing but the last `serial` axes can reach one element, and those
/// take effect in row-major order.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Scatter {
    pub shape: Shape,
    pub serial: usize,
    /// Computes both the value, which is its result, and the index, which that need not use.
    pub program: Program,
    pub target: Buffer,
    /// Where each position goes, before the index is added.
    pub layout: Layout,
    pub index: Index,
    /// Joins the old element and the value, which has its compute type; `None` overwrites.
    pub combiner: Option<Combiner>,
}

/// An associative way to join values. On `Bool`, only `Max` (or) and `Min` (and). NaN spreads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Combiner {
    Sum,
    Product,
    Max,
    Min,
}

impl Combiner {
    /// The function that joins two values of type `scalar`.
    pub fn binary(self, scalar: Scalar) -> Binary {
        match (self, scalar) {
            (Self::Sum | Self::Max, Scalar::Bool) => Binary::Or,
            (Self::Product | Self::Min, Scalar::Bool) => Binary::And,
            (Self::Sum, _) => Binary::Add,
            (Self::Product, _) => Binary::Mul,
            (Self::Max, _) => Binary::Max,
            (Self::Min, _) => Binary::Min,
        }
    }

    /// The value of type `scalar` that changes no other when joined with it.
    pub fn identity(self, scalar: Scalar) -> Number {
        let value = match self {
            Self::Sum => 0.0,
            Self::Max if scalar == Scalar::Bool => 0.0,
            Self::Product => 1.0,
            Self::Max => f64::NEG_INFINITY,
            Self::Min => f64::INFINITY,
        };
        Number::F64(value).cast(scalar.dtype())
    }
}

/// Joins a program's values over all axes of `shape` but the first `kept`, in the program's type.
/// A long float sum is split into partial sums, so that its error does not grow with its length.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Reduce {
    pub shape: Shape,
    pub kept: usize,
    pub program: Program,
    pub reduction: Reduction,
    pub output: DType,
}

/// What a [`Reduce`] finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reduction {
    /// All values joined.
    Combine(Combiner),
    /// The row-major position, within the reduced axes, of the first largest value. NaN is largest.
    /// The values are not `Bool`, and are fewer than 2^31.
    ArgMax,
}

/// The inclusive running total of each run of `row` elements. The input's element type is a
/// compute type other than `Bool`, and is also the output's.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Scan {
    pub input: Buffer,
    pub row: usize,
    pub combiner: Combiner,
}

/// For each run of `row` elements, the `I32` positions of the first `keep` in sorted order.
///
/// Ties keep their order in either direction, -0 ties with 0, and NaN is largest. The input's
/// element type is a compute type other than `Bool`.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Sort {
    pub input: Buffer,
    pub row: usize,
    pub keep: usize,
    pub descending: bool,
}

/// A buffer, read through a layout that stays in bounds.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct View {
    pub buffer: Buffer,
    pub layout: Layout,
}

/// `[batch.., m, k]` times `[batch.., k, n]` gives `[batch.., m, n]`.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Matmul {
    pub batch: Shape,
    pub m: usize,
    pub k: usize,
    pub n: usize,
    pub a: View,
    pub b: View,
    /// The type of products and sums; not `Bool`. It is each operand's compute type, or `F64` over `F32`.
    pub accumulator: Scalar,
    pub output: DType,
}

/// A grouped cross-correlation in three dimensions; one in fewer has [`Window::UNIT`] for the first.
/// The output is `[batch, depth, height, width, groups * group_outputs]`.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Conv {
    pub batch: usize,
    pub windows: [Window; 3],
    pub groups: usize,
    pub group_inputs: usize,
    pub group_outputs: usize,
    /// `[batch, depth, height, width, groups * group_inputs]`.
    pub input: View,
    /// `[groups * group_outputs, depth, height, width, group_inputs]`.
    pub weight: View,
    /// As for a [`Matmul`].
    pub accumulator: Scalar,
    pub output: DType,
}

/// How a [`Conv`] slides along one dimension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window {
    /// The input's size.
    pub input: usize,
    /// The output's size.
    pub output: usize,
    /// The weight's size.
    pub taps: usize,
    /// The step from one window to the next.
    pub stride: usize,
    /// The step from one tap to the next.
    pub dilation: usize,
    /// The step from one input element to the next, with zeros between: a transposed convolution's stride.
    pub input_dilation: usize,
    /// The zeros before the input. A negative number crops it.
    pub padding: i64,
}

impl Window {
    /// A dimension of size 1.
    pub const UNIT: Self =
        Self { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, input_dilation: 1, padding: 0 };

    /// The input position that `tap` reads for an output position, or `None` where it reads a zero.
    #[inline]
    pub fn source(&self, output: usize, tap: usize) -> Option<usize> {
        let spread = (output * self.stride + tap * self.dilation) as i64 - self.padding;
        let spread = usize::try_from(spread).ok()?;
        let position = match self.input_dilation {
            1 => spread,
            step if spread % step == 0 => spread / step,
            _ => return None,
        };
        (position < self.input).then_some(position)
    }
}
