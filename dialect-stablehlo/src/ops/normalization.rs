//! Batch normalization. Its statistics are over all dimensions but `feature_index`.

use ttir_ir::{kinds::*, ops};

ops! {
    /// Builders of batch normalizations.
    pub trait NormalizationOps in "stablehlo";

    /// `(operand - mean) / sqrt(variance + epsilon) * scale + offset`, with one of each per feature.
    BatchNormInference = batch_norm_inference(operand, scale, offset, mean, variance) {
        epsilon: F32, feature_index: I64,
    } [PURE];
    /// Normalizes by the operand's own mean and variance per feature, and gives those too.
    BatchNormTraining = batch_norm_training(operand, scale, offset) -> (output, batch_mean, batch_var) {
        epsilon: F32, feature_index: I64,
    } [PURE];
    /// The gradients of `batch_norm_training` for its three operands, from that of its output.
    BatchNormGrad = batch_norm_grad(operand, scale, mean, variance, grad_output)
        -> (grad_operand, grad_scale, grad_offset) { epsilon: F32, feature_index: I64 }
        [PURE];
}
