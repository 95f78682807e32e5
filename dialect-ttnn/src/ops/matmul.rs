//! Matrix products.

use ttir_dialect::ops::product_shape;
use ttir_dialect::shapes::{broadcast, with_dim};
use ttir_ir::{OpError, OpRef, TensorType, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of matrix products.
    pub trait MatmulOps in "ttnn" on crate::Ttnn;

    /// The product of the matrices in the last two dimensions of `a` and `b`, each transposed first if its
    /// attribute says so. The other dimensions broadcast. `activation`, or that of the program, is applied to the
    /// result.
    ///
    /// With the attribute `ttnn.fused_swiglu`, the result is the first half of the columns times the `silu` of the second.
    Matmul = matmul(a, b) {
        transpose_a: Bool = false, transpose_b: Bool = false, matmul_program_config: Option<MatmulProgramConfig>,
        activation: Option<Str>, compute_config: Option<ComputeConfig>,
    } [PURE] => shape(multiplied);

    /// As `matmul`, with `bias` added before the activation.
    Linear = linear(a, b, bias: optional) {
        transpose_a: Bool = false, transpose_b: Bool = false, matmul_program_config: Option<MatmulProgramConfig>,
        activation: Option<Str>, compute_config: Option<ComputeConfig>,
    } [PURE] => suggest(multiplied), check(has_the_shape_of_its_sum);
}

/// The attribute that marks a product whose first half of columns is multiplied by the `silu` of the second half.
pub const FUSED_SWIGLU: &str = "ttnn.fused_swiglu";

fn multiplied(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let operands = op.operands().tensors();
    let bias = operands.get(2).map_or(&[][..], |bias| bias.shape());
    let sum = operands.at(0).ty().with_shape(broadcast(&product_shape(op)?, bias)?);
    if op.attr(FUSED_SWIGLU).is_none() {
        return Ok(sum);
    }
    ensure!(sum.dim(-1) % 2 == 0, "cannot halve {} columns for '{FUSED_SWIGLU}'", sum.dim(-1));
    Ok(with_dim(&sum, sum.rank() - 1, sum.dim(-1) / 2))
}

/// Where the kernel adds the bias itself, the result lacks the leading ones that the bias would give it.
fn has_the_shape_of_its_sum(op: Linear<'_>) -> Result<(), OpError> {
    let (wanted, result) = (multiplied(*op)?, op.result_type(0));
    let dropped = wanted.shape().strip_suffix(result.shape());
    let fits = dropped.is_some_and(|dropped| dropped.iter().all(|&size| size == 1));
    ensure!(fits, "needs the shape {:?} for its result, but has {:?}", wanted.shape(), result.shape());
    Ok(())
}
