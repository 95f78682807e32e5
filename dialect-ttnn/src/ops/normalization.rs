//! Softmax and the norms.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of softmax and the norms.
    pub trait NormalizationOps in "ttnn" on crate::Ttnn;

    /// `e^x` over its sum along `dimension`. With `numericStable` the device first subtracts the largest element.
    Softmax = softmax(input) {
        dimension: Si32, numeric_stable as "numericStable": Bool = false, compute_config: Option<ComputeConfig>,
    } [PURE];

    /// `(x - mean) / sqrt(variance + epsilon) * weight + bias`, over the last dimension.
    LayerNorm = layer_norm(input, weight: optional, bias: optional) { epsilon: F32 = 1e-12 }
        [PURE | OPERAND_SEGMENT_SIZES];

    /// `x / sqrt(mean(x * x) + epsilon) * weight + bias`, over the last dimension.
    RmsNorm = rms_norm(input, weight: optional, bias: optional) {
        epsilon: F32 = 1e-12, compute_config: Option<ComputeConfig>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// The `rms_norm` of `input + residual_input`, to which `activation` is applied.
    DitRmsNormUnaryFused = dit_rms_norm_unary_fused(
        input, weight: optional, bias: optional, residual_input: optional,
    ) {
        epsilon: F32 = 1e-5, activation: Option<Str>, memory_config: Option<AnyMemoryConfig>,
        compute_config: Option<ComputeConfig>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// As `layer_norm`, for each of `num_groups` runs of channels in each sample of `[N, 1, H * W, C]`.
    GroupNorm = group_norm(input, input_mask: optional, weight: optional, bias: optional) {
        num_groups: I64, epsilon: F32 = 1e-12,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// `(x - running_mean) / sqrt(running_var + epsilon) * weight + bias`, with a value of each for each channel in
    /// dimension 1.
    BatchNormInference = batch_norm_inference(
        input, running_mean: optional, running_var: optional, weight: optional, bias: optional,
    ) { epsilon: F32 = 1e-5, compute_config: Option<ComputeConfig> } [PURE | OPERAND_SEGMENT_SIZES];

    /// As `batch_norm_inference`, with the batch's own mean and variance. The running ones move towards those by
    /// `momentum`, in place.
    BatchNormTraining = batch_norm_training(
        input, running_mean: optional_written, running_var: optional_written, weight: optional, bias: optional,
    ) { epsilon: F32 = 1e-5, momentum: F32 = 0.1, compute_config: Option<ComputeConfig> }
        [OPERAND_SEGMENT_SIZES | WRITES_MEMORY];

    /// The sums of `x * x` and of `x` over a device's part of each row, where `x` is `input + residual_input`. Each
    /// sum starts a tile of 32 columns.
    LayerNormPreAllGather = layer_norm_pre_all_gather(input, residual_input: optional, recip: optional) {
        compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// Finishes a `layer_norm` on a device's part of each row, from the `stats` that all devices have gathered.
    LayerNormPostAllGather = layer_norm_post_all_gather(input, stats, weight: optional, bias: optional) {
        epsilon: F32 = 1e-12, compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// The sum of `x * x` over a device's part of each row, where `x` is `input + residual`. It starts a tile of 32
    /// columns.
    RmsNormPreAllGather = rms_norm_pre_all_gather(input, residual: optional) {
        compute_config: Option<ComputeConfig>, program_config: Option<AnyLayerNormProgram>,
        use_2d_core_grid: Option<Bool>,
    } [PURE];

    /// The `rms_norm` of `input + residual`, where each device of a group along `cluster_axis` holds a part of each
    /// row and of `weight`. `stats` is scratch memory.
    DistributedRmsNorm = distributed_rms_norm(
        input, weight: optional, residual: optional, stats: optional, semaphore: optional_any<GlobalSemaphore>,
        device: any<Device>,
    ) {
        cluster_axis: Ui32, epsilon: F32 = 1e-12, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>, compute_config: Option<ComputeConfig>,
        program_config: Option<AnyLayerNormProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// The `layer_norm` of `input + residual`, where each device of a group along `cluster_axis` holds a part of
    /// each row, of `weight` and of `bias`.
    DistributedLayerNorm = distributed_layer_norm(
        input, weight: optional, bias: optional, residual: optional, device: any<Device>,
    ) { cluster_axis: Ui32, epsilon: F32 = 1e-5 } [PURE | OPERAND_SEGMENT_SIZES];
}
