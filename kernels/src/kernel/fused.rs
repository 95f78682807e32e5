//! Kernels that do the work of several others in one pass. A backend gets them only if it asks.

use ttir_tensor::DType;

use super::{Layout, Program, Shape, View};

/// A [`Map`](super::Map) whose program uses [totals](super::Step::Total) of its own rows, as a softmax or a
/// norm does. See [`Backend::supports_rows`](crate::Backend::supports_rows).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Rows {
    /// The iteration space.
    pub shape: Shape,
    /// The number of first axes, which tell the rows apart. The others run along a row.
    pub kept: usize,
    /// Gives the value at each position.
    pub program: Program,
    /// Where each position goes. Each element of the new buffer gets exactly one.
    pub layout: Layout,
    /// The element type of the buffer that is made.
    pub output: DType,
}

impl Rows {
    /// The values of `program` over `shape`, stored as `output` through `layout`.
    pub fn new(shape: &[usize], kept: usize, program: Program, layout: Layout, output: DType) -> Self {
        Self { shape: shape.into(), kept, program, layout, output }
    }

    /// What a backend is asked about before it gets this kernel.
    pub fn size(&self) -> RowsSize {
        let (kept, joined) = self.shape.split_at(self.kept);
        let (count, len) = (kept.iter().product(), joined.iter().product());
        let row = Layout { offset: 0, strides: self.layout.strides[self.kept..].into() };
        RowsSize::new(count, len, row.bounds(joined).1 >= len as i64)
    }
}

/// The rows of a [`Rows`] kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowsSize {
    /// The number of rows.
    pub count: usize,
    /// The positions in each; at least 2.
    pub len: usize,
    /// Whether elements of other rows lie between those of a row, as they do along any dimension but the last.
    /// This is only a hint: the kernel's layouts decide.
    pub are_interleaved: bool,
}

impl RowsSize {
    /// `count` rows of `len` positions.
    pub fn new(count: usize, len: usize, are_interleaved: bool) -> Self {
        Self { count, len, are_interleaved }
    }
}

/// `softmax(scale * query @ key^T + mask) @ value`, which gives `[batch.., queries, value_width]` without storing
/// the scores. See [`Backend::supports_attention`](crate::Backend::supports_attention).
///
/// Every float operand computes in `F32`. A query whose scores are all minus infinity, or that sees no key, gives
/// zeros. The score of a key that a query does not see is ignored, even if it is NaN. So is a value that lies before or after
/// all that are seen by the queries which share it. Any other that is not finite may make NaN, though a query does not see it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Attention {
    /// The axes along which attentions are independent.
    pub batch: Shape,
    /// The sizes of each.
    pub size: AttentionSize,
    /// `[batch.., queries, width]`.
    pub query: View,
    /// `[batch.., keys, width]`.
    pub key: View,
    /// `[batch.., keys, value_width]`.
    pub value: View,
    /// Multiplies each dot product.
    pub scale: f32,
    /// `[batch.., queries, keys]`, which is added to the scaled products.
    pub mask: Option<View>,
    /// `[batch.., queries, 2]` of `I32`: the first key that a query sees, and the one after its last. Both are from 0
    /// to `keys`, and the first may be the larger. Without it, each query sees all keys.
    pub visible: Option<View>,
    /// `[batch.., queries]`: one more score, whose value is zeros.
    pub sink: Option<View>,
    /// The element type of the buffer that is made.
    pub output: DType,
}

impl Attention {
    /// An attention in which each query sees all keys, with no mask and no sink.
    pub fn new(
        batch: &[usize],
        size: AttentionSize,
        [query, key, value]: [View; 3],
        scale: f32,
        output: DType,
    ) -> Self {
        let batch = batch.into();
        Self { batch, size, query, key, value, scale, mask: None, visible: None, sink: None, output }
    }
}

/// The sizes of one [`Attention`] in a batch. None is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AttentionSize {
    /// The number of queries.
    pub queries: usize,
    /// The number of keys, and of values.
    pub keys: usize,
    /// The elements of a query or a key.
    pub width: usize,
    /// The elements of a value.
    pub value_width: usize,
}
