//! Ops that move, repeat, join or select elements without changing them. A negative dim counts from the end.

use ttir_dialect::ops::repeated_type;
use ttir_ir::{OpError, TensorType, ops};

use crate::kinds::*;

ops! {
    /// Builders of ops that move, repeat, join or select elements.
    pub trait ShapeOps in "ttnn" on crate::Ttnn;

    /// The same elements, in row-major order, under another shape. One size may be -1, for what is left.
    Reshape = reshape(input) { shape: I32List } [PURE | TENSOR_MANIPULATION] => like("ttir.reshape");
    /// Swaps the dimensions `dim0` and `dim1`.
    Transpose = transpose(input) { dim0: Si32, dim1: Si32 } [PURE | TENSOR_MANIPULATION] => like("ttir.transpose");
    /// Reorders dimensions: result dimension `i` is input dimension `permutation[i]`. `pad_value` fills only the
    /// unused parts of tiles.
    Permute = permute(input) { permutation: I64Array, pad_value: F32 = 0.0 } [PURE | TENSOR_MANIPULATION]
        => like("ttir.permute");
    /// Tiles the input, `repeat_dims[i]` times along dimension `i`: `[a, b]` twice is `[a, b, a, b]`.
    Repeat = repeat(input) { repeat_dims: Shape } [PURE] => shape(tiled);
    /// Repeats each position of `dim` in place: `[a, b]` twice is `[a, a, b, b]`.
    RepeatInterleave = repeat_interleave(input) { repeats: Ui32, dim: Si32 } [PURE] => like("ttir.repeat_interleave");
    /// Joins tensors along `dim`. Their other dimensions are equal.
    Concat = concat(inputs: variadic) { dim: Si32 } [PURE] => like("ttir.concat");
    /// Surrounds the input with `value`. `padding` holds the amounts before and after each dimension, first
    /// dimension first.
    Pad = pad(input) { padding: I32Array, value: F32, use_multicore: Bool } [PURE] => like("ttir.pad");
    /// Along each dimension, the positions from its begin on, `step` apart, that come before its end.
    SliceStatic = slice_static(input) { begins: I32List, ends: I32List, step: I32List } [PURE]
        => like("ttir.slice_static");
    /// A `slice_static` whose begins and ends are vectors, and whose steps are 1 unless given.
    SliceDynamic = slice_dynamic(input, begins, ends) { step: Option<I32List> } [PURE] => like("ttir.slice_dynamic");
}

fn tiled(op: Repeat<'_>) -> Result<TensorType, OpError> {
    repeated_type(op.input().ty(), &op.repeat_dims().shape)
}
