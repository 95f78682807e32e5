//! Batch normalization. Its statistics are over all dimensions but `feature_index`.

use ttir_ir::kinds::*;
use ttir_ir::{OpError, OpRef, TensorRef, TensorType, ops};

use crate::elements::classes::REAL;
use crate::elements::ensure_one_element;
use crate::rules::Rules;
use crate::shapes::{axis, ensure_shape, one_shape, shaped};

ops! {
    /// Builders of batch normalizations.
    pub trait NormalizationOps in "stablehlo" on crate::Stablehlo;

    /// `(operand - mean) / sqrt(variance + epsilon) * scale + offset`, with one of each per feature.
    BatchNormInference = batch_norm_inference(operand, scale, offset, mean, variance) {
        epsilon: F32, feature_index: I64,
    } [PURE] => gives(normalized), over(REAL);
    /// Normalizes by the operand's own mean and variance per feature, and gives those too.
    BatchNormTraining = batch_norm_training(operand, scale, offset) -> (output, batch_mean, batch_var) {
        epsilon: F32, feature_index: I64,
    } [PURE] => gives(normalized_with_statistics), over(REAL);
    /// The gradients of `batch_norm_training` for its three operands, from that of its output.
    BatchNormGrad = batch_norm_grad(operand, scale, mean, variance, grad_output)
        -> (grad_operand, grad_scale, grad_offset) { epsilon: F32, feature_index: I64 }
        [PURE] => gives(gradients), over(REAL);
}

/// The type of `operand`, and that of a vector with one element per feature, which each of `vectors` is.
fn checked_types(
    op: OpRef<'_>,
    feature_index: i64,
    vectors: &[TensorRef<'_>],
) -> Result<[TensorType; 2], OpError> {
    let operand = op.operands().tensors().at(0);
    ensure_one_element(op.operands().tensors())?;
    let features = operand.shape()[axis("feature_index", feature_index, operand.ty().rank())?];
    vectors
        .iter()
        .try_for_each(|&vector| ensure_shape("each operand that is per feature", vector, &[features]))?;
    Ok([operand.ty().clone(), shaped(operand, one_shape(vectors.iter().copied())?)])
}

fn normalized(op: BatchNormInference<'_>) -> Result<TensorType, OpError> {
    let [whole, _] =
        checked_types(*op, op.feature_index(), &[op.scale(), op.offset(), op.mean(), op.variance()])?;
    Ok(whole)
}

fn normalized_with_statistics(op: BatchNormTraining<'_>) -> Result<[TensorType; 3], OpError> {
    let [whole, vector] = checked_types(*op, op.feature_index(), &[op.scale(), op.offset()])?;
    Ok([whole, vector.clone(), vector])
}

fn gradients(op: BatchNormGrad<'_>) -> Result<[TensorType; 3], OpError> {
    let [whole, vector] = checked_types(*op, op.feature_index(), &[op.scale(), op.mean(), op.variance()])?;
    ensure_shape("'grad_output'", op.grad_output(), whole.shape())?; // C3
    Ok([whole, vector.clone(), vector])
}
