//! Softmax and the norms.

use ttir_dialect::ops::{mesh_axis, per_channel};
use ttir_dialect::shapes::{axis, dims_of, has_shape, like_input, with_dim};
use ttir_ir::{OpError, OpRef, TensorRef, TensorType, ensure, ops};

use crate::kinds::*;
use crate::tiles::TILE;

ops! {
    /// Builders of softmax and the norms.
    pub trait NormalizationOps in "ttnn" on crate::Ttnn;

    /// `e^x` over its sum along `dimension`. With `numericStable` the device first subtracts the largest element.
    Softmax = softmax(input) {
        dimension: Si32, numeric_stable as "numericStable": Bool = false, compute_config: Option<ComputeConfig>,
    } [PURE] => like("ttir.softmax");

    /// `(x - mean) / sqrt(variance + epsilon) * weight + bias`, over the last dimension.
    LayerNorm = layer_norm(input, weight: optional, bias: optional) { epsilon: F32 = 1e-12 }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_rows);

    /// `x / sqrt(mean(x * x) + epsilon) * weight + bias`, over the last dimension.
    RmsNorm = rms_norm(input, weight: optional, bias: optional) {
        epsilon: F32 = 1e-12, compute_config: Option<ComputeConfig>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_rows);

    /// The `rms_norm` of `input + residual_input`, to which `activation` is applied.
    DitRmsNormUnaryFused = dit_rms_norm_unary_fused(
        input, weight: optional, bias: optional, residual_input: optional,
    ) {
        epsilon: F32 = 1e-5, activation: Option<Str>, memory_config: Option<AnyMemoryConfig>,
        compute_config: Option<ComputeConfig>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_rows);

    /// As `layer_norm`, for each of `num_groups` runs of channels in each sample of `[N, 1, H * W, C]`.
    GroupNorm = group_norm(input, input_mask: optional, weight: optional, bias: optional) {
        num_groups: I64, epsilon: F32 = 1e-12,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_groups);

    /// `(x - running_mean) / sqrt(running_var + epsilon) * weight + bias`, with a value of each for each channel in
    /// dimension 1.
    BatchNormInference = batch_norm_inference(
        input, running_mean: optional, running_var: optional, weight: optional, bias: optional,
    ) { epsilon: F32 = 1e-5, compute_config: Option<ComputeConfig> } [PURE | OPERAND_SEGMENT_SIZES]
        => shape(over_batch);

    /// As `batch_norm_inference`, with the batch's own mean and variance. The running ones move towards those by
    /// `momentum`, in place.
    BatchNormTraining = batch_norm_training(
        input, running_mean: optional_written, running_var: optional_written, weight: optional, bias: optional,
    ) { epsilon: F32 = 1e-5, momentum: F32 = 0.1, compute_config: Option<ComputeConfig> }
        [OPERAND_SEGMENT_SIZES | WRITES_MEMORY] => shape(over_batch);

    /// The sums of `x * x` and of `x` over a device's part of each row, where `x` is `input + residual_input`. Each
    /// sum starts a tile of 32 columns.
    LayerNormPreAllGather = layer_norm_pre_all_gather(input, residual_input: optional, recip: optional) {
        compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(two_statistics), check(fits_its_rows);

    /// Finishes a `layer_norm` on a device's part of each row, from the `stats` that all devices have gathered.
    LayerNormPostAllGather = layer_norm_post_all_gather(input, stats, weight: optional, bias: optional) {
        epsilon: F32 = 1e-12, compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_rows), check(has_statistics_per_row);

    /// The sum of `x * x` over a device's part of each row, where `x` is `input + residual`. It starts a tile of 32
    /// columns.
    RmsNormPreAllGather = rms_norm_pre_all_gather(input, residual: optional) {
        compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
        use_2d_core_grid: Option<Bool>,
    } [PURE] => shape(one_statistic), check(fits_its_rows);

    /// The `rms_norm` of `input + residual`, where each device of a group along `cluster_axis` holds a part of each
    /// row and of `weight`. `stats` is scratch memory.
    DistributedRmsNorm = distributed_rms_norm(
        input, weight: optional, residual: optional, stats: optional, semaphore: optional_any<GlobalSemaphore>,
        device: any<Device>,
    ) {
        cluster_axis: Ui32, epsilon: F32 = 1e-12, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>, compute_config: Option<ComputeConfig>,
        program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(like_input), check(fits_its_rows);

    /// The `layer_norm` of `input + residual`, where each device of a group along `cluster_axis` holds a part of
    /// each row, of `weight` and of `bias`.
    DistributedLayerNorm = distributed_layer_norm(
        input, weight: optional, bias: optional, residual: optional, device: any<Device>,
    ) { cluster_axis: Ui32, epsilon: F32 = 1e-5 } [PURE | OPERAND_SEGMENT_SIZES]
        => shape(like_input), check(fits_its_rows);
}

fn optional<'m>(op: OpRef<'m>, name: &str) -> Option<TensorRef<'m>> {
    op.operand_group(name)?.tensors().first()
}

/// Checks whichever a norm over the last dimension has of a residual, a weight, a bias and a mesh axis.
fn fits_its_rows(op: OpRef<'_>) -> Result<(), OpError> {
    let input = op.operands().tensors().at(0);
    op.read::<Ui32>("cluster_axis").map(mesh_axis).transpose()?;
    if let Some(residual) = optional(op, "residual").or(optional(op, "residual_input")) {
        has_shape(residual, input.shape(), "its residual")?;
    }
    // Some kernels want a parameter cut into rows of a tile's width, so its shape is free.
    let width = input.shape().last().copied().unwrap_or(1);
    for role in ["weight", "bias"] {
        if let Some(parameter) = optional(op, role).map(TensorRef::ty) {
            ensure!(
                parameter.element_count() == Some(width),
                "needs {width} values for its {role}, but has {parameter}"
            );
        }
    }
    Ok(())
}

fn statistics(op: OpRef<'_>, count: i64) -> Result<TensorType, OpError> {
    let input = like_input(op)?;
    Ok(with_dim(&input, axis(-1, input.rank())?, count * TILE))
}

fn one_statistic(op: OpRef<'_>) -> Result<TensorType, OpError> {
    statistics(op, 1)
}

fn two_statistics(op: OpRef<'_>) -> Result<TensorType, OpError> {
    statistics(op, 2)
}

fn has_statistics_per_row(op: LayerNormPostAllGather<'_>) -> Result<(), OpError> {
    let (input, stats) = (op.input().ty(), op.stats().ty());
    let rows = &input.shape()[..axis(-1, input.rank())?];
    let fits = matches!(stats.shape().strip_prefix(rows), Some(&[columns]) if columns > 0 && columns % (2 * TILE) == 0);
    ensure!(
        fits,
        "needs {} columns of 'stats' from each device for the rows {rows:?}, but has {stats}",
        2 * TILE
    );
    Ok(())
}

fn fits_its_groups(op: GroupNorm<'_>) -> Result<(), OpError> {
    let ([.., channels], groups) = (dims_of::<4>(op.input().ty(), "its input")?, op.num_groups());
    ensure!(groups > 0 && channels % groups == 0, "cannot split {channels} channels into {groups} groups");
    // A parameter may be padded to whole rows of a tile.
    for parameter in [op.weight(), op.bias()].into_iter().flatten().map(TensorRef::ty) {
        let fits = parameter.element_count().is_some_and(|count| count >= channels);
        ensure!(fits, "needs a value for each of {channels} channels, but has {parameter}");
    }
    Ok(())
}

fn over_batch(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let input = like_input(op)?;
    let channels = input.dim(axis(1, input.rank())?);
    op.operands().tensors().iter().skip(1).try_for_each(|parameter| per_channel(parameter, channels))?;
    Ok(input)
}
