//! Softmax and the norms. Every variance divides by the number of elements.

use ttir_ir::{OpError, OpRef, TensorRef, TensorType, ensure, ops};

use crate::kinds::*;
use crate::shapes::axis;

ops! {
    /// Builders of softmax and the norms.
    pub trait NormalizationOps in "ttir";

    /// `e^x` over its sum along `dimension`. It never overflows, whatever `numericStable` says.
    Softmax = softmax(input) { dimension: Si32, numeric_stable as "numericStable": Bool = false } [PURE]
        => shape(softmaxed);

    /// `(x - mean) / sqrt(variance + epsilon) * weight + bias`, with the mean and the variance taken over
    /// the trailing dimensions that `normalized_shape` spells. `weight` and `bias` have that shape.
    LayerNorm = layer_norm(input, weight: optional, bias: optional) { normalized_shape: I64Array, epsilon: F32 = 1e-5 }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(layer_normalized);

    /// `x / sqrt(mean(x * x) + epsilon) * weight + bias`, with the mean taken over the trailing dimensions
    /// that `normalized_shape` spells. `weight` and `bias` have that shape.
    RmsNorm = rms_norm(input, weight: optional, bias: optional) { normalized_shape: I64Array, epsilon: F32 = 1e-5 }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(rms_normalized);

    /// As `layer_norm`, with a mean and a variance for each of `num_groups` runs of channels in each
    /// sample. Dimension 0 holds the samples. `weight` and `bias` have a value per channel, and
    /// `input_mask` has no effect.
    GroupNorm = group_norm(input, input_mask: optional, weight: optional, bias: optional) {
        num_groups: I64, epsilon: F32 = 1e-12, channel_dim: I64 = 3,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(group_normalized);

    /// `(x - mean) / sqrt(variance + epsilon) * scale + offset`. The four parameters have a value for each
    /// position along `dimension`, and may have dimensions of size 1 around it.
    BatchNormInference = batch_norm_inference(operand, scale, offset, mean, variance) { epsilon: F32, dimension: I32 }
        [PURE] => shape(batch_normalized);

    /// As `batch_norm_inference`, with the batch's own mean and variance.
    ///
    /// The other two results are the new running statistics: `momentum * batch + (1 - momentum) * running`.
    BatchNormTraining = batch_norm_training(operand, scale, offset, running_mean, running_variance)
        -> (result, batch_mean, batch_variance) { epsilon: F32, dimension: I32, momentum: F32 }
        [PURE] => shape(with_statistics);
}

fn softmaxed(op: Softmax<'_>) -> Result<TensorType, OpError> {
    axis(op.dimension(), op.input().ty().rank())?;
    Ok(op.input().ty().clone())
}

fn layer_normalized(op: LayerNorm<'_>) -> Result<TensorType, OpError> {
    over_trailing(op.input().ty(), op.normalized_shape(), [op.weight(), op.bias()])
}

fn rms_normalized(op: RmsNorm<'_>) -> Result<TensorType, OpError> {
    over_trailing(op.input().ty(), op.normalized_shape(), [op.weight(), op.bias()])
}

fn over_trailing(
    input: &TensorType,
    shape: &[i64],
    affine: [Option<TensorRef<'_>>; 2],
) -> Result<TensorType, OpError> {
    ensure!(!shape.is_empty(), "needs at least one dimension in 'normalized_shape'");
    ensure!(
        input.shape().ends_with(shape),
        "normalizes over {shape:?}, which are not the last sizes of {input}"
    );
    for (parameter, role) in affine.iter().zip(["weight", "bias"]) {
        if let Some(parameter) = parameter.map(TensorRef::ty) {
            ensure!(
                parameter.shape() == shape,
                "needs the shape {shape:?} for its {role}, but has {parameter}"
            );
        }
    }
    Ok(input.clone())
}

fn group_normalized(op: GroupNorm<'_>) -> Result<TensorType, OpError> {
    let (input, groups) = (op.input().ty(), op.num_groups());
    let dim = axis(op.channel_dim(), input.rank())?;
    ensure!(dim > 0, "cannot have its channels in dimension 0, which holds the samples");
    let channels = input.dim(dim);
    ensure!(groups > 0 && channels % groups == 0, "cannot split {channels} channels into {groups} groups");
    [op.weight(), op.bias()]
        .into_iter()
        .flatten()
        .try_for_each(|parameter| per_channel(parameter, channels))?;
    Ok(input.clone())
}

fn batch_normalized(op: BatchNormInference<'_>) -> Result<TensorType, OpError> {
    over_batch(*op, op.operand().ty(), op.dimension())
}

fn with_statistics(op: BatchNormTraining<'_>) -> Result<[TensorType; 3], OpError> {
    let result = over_batch(*op, op.operand().ty(), op.dimension())?;
    Ok([result, op.running_mean().ty().clone(), op.running_variance().ty().clone()])
}

fn over_batch(op: OpRef<'_>, input: &TensorType, dim: i64) -> Result<TensorType, OpError> {
    ensure!((2..=5).contains(&input.rank()), "needs rank 2 to 5 for its input, but has {input}");
    let channels = input.dim(axis(dim, input.rank())?);
    op.operands().tensors().iter().skip(1).try_for_each(|parameter| per_channel(parameter, channels))?;
    Ok(input.clone())
}

/// Refuses a `parameter` that is no list of a value for each channel, with any dimensions of size 1 around it.
pub fn per_channel(parameter: TensorRef<'_>, channels: i64) -> Result<(), OpError> {
    let is_not_one = |size: &&i64| **size != 1;
    let fits = parameter.shape().iter().filter(is_not_one).eq([channels].iter().filter(is_not_one));
    ensure!(fits, "needs a value for each of {channels} channels, but has {}", parameter.ty());
    Ok(())
}
