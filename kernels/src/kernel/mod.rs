//! The primitives that every [`Backend`](crate::Backend) implements.
//!
//! Each kernel makes one buffer. Unless it says otherwise, that buffer is new and row-major, and
//! values are converted to its element type as by [`Number::cast`](ttir_tensor::Number::cast). No shape
//! has an empty axis, though a shape may have no axes. A result never depends on timing or on the
//! number of threads. [`Reference`](crate::Reference) gives the right result of each kernel.
//!
//! # Compatibility
//!
//! A later version may add a kernel, a step, a function, a type, or a field that changes what a kernel
//! means. A backend gets such a thing only if it asks for it, by overriding a new method of `Backend`
//! whose default declines. So a backend may ignore fields that it does not know, and need only answer a
//! variant that it does not know with [`Unsupported`](crate::BackendError::Unsupported).

pub mod conformance;
mod constructors;
mod describe;
pub(crate) mod draft;
mod fused;
mod layout;
mod program;
mod unit;

pub use fused::{Attention, AttentionSize, Rows, RowsSize};
pub use layout::{Layout, Shape, unravel};
pub use program::{Binary, Compare, Index, MAX_INPUTS, Node, Program, Step, Unary};
pub use unit::{MatrixUnit, Spill};

use ttir_tensor::{DType, Number, Scalar};

use crate::Buffer;

/// One unit of work for a backend.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Kernel {
    /// Elementwise chains, creation, gathers and random numbers.
    Map(Map),
    /// Concatenation, padding and cache fills.
    Store(Store),
    /// Writes to computed places.
    Scatter(Scatter),
    /// Sums, extremes and pooling.
    Reduce(Reduce),
    /// Running totals.
    Scan(Scan),
    /// Stable ranks.
    Sort(Sort),
    /// Batched matrix products.
    Matmul(Matmul),
    /// Grouped convolutions.
    Conv(Conv),
    /// A softmax or a norm in one pass, for a backend that asks for it.
    Rows(Rows),
    /// An attention in one pass, for a backend that asks for it.
    Attention(Box<Attention>),
}

impl Kernel {
    /// The element type and length of the buffer that this kernel gives.
    #[inline]
    pub fn output(&self) -> (DType, usize) {
        match self {
            Self::Map(Map { shape, output, .. }) | Self::Rows(Rows { shape, output, .. }) => {
                (*output, shape.iter().product())
            }
            Self::Attention(attention) => {
                let Attention { batch, size, output, .. } = &**attention;
                (*output, batch.iter().product::<usize>() * size.queries * size.value_width)
            }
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
#[non_exhaustive]
pub struct Map {
    /// The iteration space.
    pub shape: Shape,
    /// Gives the value at each position.
    pub program: Program,
    /// The element type of the buffer that is made.
    pub output: DType,
}

/// A [`Map`] into part of `target`, which it gives back. The other elements keep their values.
///
/// `target` is written in place if nothing shares it, and is copied first otherwise, as it is when
/// the program reads it too.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Store {
    /// The iteration space.
    pub shape: Shape,
    /// Gives the value at each position.
    pub program: Program,
    /// The buffer that is written.
    pub target: Buffer,
    /// Where each position goes: in bounds, and no two to one element.
    pub layout: Layout,
}

/// A [`Store`] to computed places, which may repeat. A write whose index is out of range is dropped.
///
/// Only positions that differ in nothing but the last `serial` axes can reach one element, and those
/// take effect in row-major order.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Scatter {
    /// The iteration space.
    pub shape: Shape,
    /// The number of last axes along which writes may collide.
    pub serial: usize,
    /// Computes both the value, which is its result, and the index, which that need not use.
    pub program: Program,
    /// The buffer that is written.
    pub target: Buffer,
    /// Where each position goes, before the index is added.
    pub layout: Layout,
    /// The computed part of each place.
    pub index: Index,
    /// Joins the old element and the value, which has its compute type; `None` overwrites.
    pub combiner: Option<Combiner>,
}

/// An associative way to join values. On `Bool`, only `Max` (or) and `Min` (and). NaN spreads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combiner {
    /// Adds; integers wrap.
    Sum,
    /// Multiplies; integers wrap.
    Product,
    /// Keeps the larger.
    Max,
    /// Keeps the smaller.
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
#[non_exhaustive]
pub struct Reduce {
    /// The iteration space.
    pub shape: Shape,
    /// The number of first axes, which are the output's.
    pub kept: usize,
    /// Gives the value at each position.
    pub program: Program,
    /// What is found.
    pub reduction: Reduction,
    /// The element type of the buffer that is made.
    pub output: DType,
}

/// What a [`Reduce`] finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Scan {
    /// The rows, one after another.
    pub input: Buffer,
    /// The length of a row.
    pub row: usize,
    /// Joins the total so far and the next element.
    pub combiner: Combiner,
}

/// For each run of `row` elements, the `I32` positions of the first `keep` in sorted order.
///
/// Ties keep their order in either direction, -0 ties with 0, and NaN is largest. The input's
/// element type is a compute type other than `Bool`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Sort {
    /// The rows, one after another.
    pub input: Buffer,
    /// The length of a row.
    pub row: usize,
    /// The number of positions that each row gives; at most `row`.
    pub keep: usize,
    /// Whether the largest element comes first.
    pub descending: bool,
}

/// A buffer, read through a layout that stays in bounds.
#[derive(Debug, Clone)]
pub struct View {
    /// The elements.
    pub buffer: Buffer,
    /// Where each position lies among them.
    pub layout: Layout,
}

/// `[batch.., m, k]` times `[batch.., k, n]` gives `[batch.., m, n]`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Matmul {
    /// The axes along which products are independent.
    pub batch: Shape,
    /// The rows of `a` and of the output.
    pub m: usize,
    /// The number of products in each sum.
    pub k: usize,
    /// The columns of `b` and of the output.
    pub n: usize,
    /// `[batch.., m, k]`.
    pub a: View,
    /// `[batch.., k, n]`.
    pub b: View,
    /// The type of products and sums; not `Bool`. It is each operand's compute type, or `F64` over `F32`.
    pub accumulator: Scalar,
    /// The element type of the buffer that is made.
    pub output: DType,
    /// The chip's arithmetic, in place of the ideal one. `accumulator` and `output` are then `F32`. Only a
    /// backend that [asks for it](crate::Backend::supports_matrix_unit) gets one.
    pub unit: Option<MatrixUnit>,
}

/// A grouped cross-correlation in three dimensions; one in fewer has [`Window::UNIT`] for the first.
/// The output is `[batch, depth, height, width, groups * group_outputs]`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Conv {
    /// The number of images.
    pub batch: usize,
    /// Along the depth, the height and the width.
    pub windows: [Window; 3],
    /// The number of groups of channels, which do not mix.
    pub groups: usize,
    /// The input channels of one group.
    pub group_inputs: usize,
    /// The output channels of one group.
    pub group_outputs: usize,
    /// `[batch, depth, height, width, groups * group_inputs]`.
    pub input: View,
    /// `[groups * group_outputs, depth, height, width, group_inputs]`.
    pub weight: View,
    /// As for a [`Matmul`].
    pub accumulator: Scalar,
    /// The element type of the buffer that is made.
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
