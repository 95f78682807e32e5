//! Mixtures of experts: choosing experts, sending tokens to their devices, and bringing the results back.

use ttir_dialect::ops::{lists_devices, mesh_axis, routed_types};
use ttir_dialect::shapes::{axis, dims_of, has_shape, holds_integers};
use ttir_ir::{OpError, TensorRef, TensorType, bail, ensure, ops};

use super::collective::a_semaphore;
use crate::kinds::*;
use crate::tiles::has_shape_or_is_padded;

ops! {
    /// Builders of the ops of a mixture of experts.
    pub trait ExpertOps in "ttnn" on crate::Ttnn;

    /// For each row of `input @ weight + bias`: the positions of its `k` largest elements, and the softmax over
    /// those.
    TopkRouterGpt = topk_router_gpt(input, weight, bias) -> (expert_indices, expert_weights) {
        k: I32, num_experts: I32,
    } [PURE] => suggest(routed), check(may_pad_its_choices);

    /// Products with each expert's matrix in `b`, `[1, experts, K, N]`. A product is all zeros where its entry of
    /// `sparsity` is 0.
    SparseMatmul = sparse_matmul(a, b, sparsity) {
        is_input_a_sparse: Bool = false, is_input_b_sparse: Bool = true, nnz: Option<I64>,
        program_config: Option<MatmulMultiCast1dConfig>, compute_config: Option<ComputeConfig>,
    } [PURE] => like("ttir.sparse_matmul");

    /// Sends each token, with its choices of experts, to the devices of a group that hold those experts.
    AllToAllDispatch = all_to_all_dispatch(input_tensor, expert_indices, expert_mapping) -> (dispatched, metadata) {
        num_devices: I64, cluster_axis: I64,
    } [PURE | COLLECTIVE] => like("ttir.all_to_all_dispatch");

    /// As `all_to_all_dispatch`, with the scores of the choices too. The three buffers are the memory for the
    /// results.
    AllToAllDispatchMetadata = all_to_all_dispatch_metadata(
        input_tensor, expert_indices, expert_scores, expert_mapping, dispatched_buffer: optional,
        indices_buffer: optional, scores_buffer: optional, cross_device_semaphore: optional_any<GlobalSemaphore>,
    ) -> (dispatched, indices, scores) { num_devices: I64, cluster_axis: I64 }
        [PURE | OPERAND_SEGMENT_SIZES | COLLECTIVE] => like("ttir.all_to_all_dispatch_metadata");

    /// Undoes `all_to_all_dispatch`: each token's device gets a row from each expert that the token chose.
    AllToAllCombine = all_to_all_combine(input_tensor, expert_metadata, expert_mapping) {
        num_devices: I64, cluster_axis: I64, num_experts_per_tok: I64, output_shard_dim: I64 = 2,
    } [PURE | COLLECTIVE] => like("ttir.all_to_all_combine");

    /// The weight of each token for each of this device's experts, and whether any of a run of `reduction_size`
    /// tokens chose that expert.
    MoeExpertTokenRemap = moe_expert_token_remap(
        topk_tensor, expert_mapping, expert_metadata,
    ) -> (mapping, reduced) { reduction_size: I64 } [PURE] => like("ttir.moe_expert_token_remap");

    /// Packs the experts' gate and up projections, with their biases, for `moe_compute`.
    PrepareMoeComputeW0W1Weights = prepare_moe_compute_w0_w1_weights(
        w0, w1, bias_0: optional, bias_1: optional, device: any<Device>,
    ) { hidden_size: Ui32, intermediate_size: Ui32 } [PURE | OPERAND_SEGMENT_SIZES] => check(packs_first_projections);

    /// Packs the experts' down projections, with their bias, for `moe_compute`.
    PrepareMoeComputeW2Weights = prepare_moe_compute_w2_weights(w2, bias_2: optional, device: any<Device>) {
        hidden_size: Ui32, intermediate_size: Ui32,
    } [PURE] => check(packs_last_projection);

    /// A new semaphore on the cores that combine the results of a `moe_compute`.
    AllocateMoeComputeSemaphore = allocate_moe_compute_semaphore(
        device: any<Device>,
    ) -> (result: any<GlobalSemaphore>) {
        output_height_shard_dim: Ui32, hidden_size: Ui32, initial_value: Option<Ui32>,
        mux_core_range_set: AnyCoreRangeSet,
    } [CREATION | NON_CACHEABLE] => infer(a_semaphore);

    /// Passes each token through each expert that it chose, on packed weights, and returns the rows to the token's
    /// device.
    MoeCompute = moe_compute(
        tilize_input_tensor, tilize_expert_indices_tensor, tilize_expert_scores_tensor,
        tilize_expert_mapping_tensor, matmul_w0_w1_tensor, matmul_w2_tensor, optional_output_tensor: optional,
        cross_device_semaphore: optional_any<GlobalSemaphore>, device: any<Device>,
    ) -> (combine_output) {
        layer_id: Ui32, output_height_shard_dim: Ui32, intermediate_size: Ui32, has_bias: Bool,
        activation_function: MoeActivationFunction = MoeActivationFunction::Silu, cluster_axis: Ui32,
        num_links: Option<Ui32>, topology: Option<Topology>, mux_core_range_set: AnyCoreRangeSet,
    } [PURE | OPERAND_SEGMENT_SIZES | COLLECTIVE] => check(has_choices_per_token), check(has_weights_for_its_layer);

    /// A fused kernel that runs experts on weights that are packed for a chip's cores.
    MoeGpt = moe_gpt(
        input_tensor, expert_indices, expert_scores, expert_mapping, w0_w1_tensor, w2_tensor,
    ) -> (token_counts, activation_records, token_indices, tilize_out, tilize_out_rm) {
        output_height_shard_dim: Ui32 = 4, output_width_shard_dim: Ui32 = 3, hidden_size: Ui32 = 2880,
        cluster_axis: Option<Ui32>,
    } [PURE] => like("ttir.moe_gpt");

    /// Returns the results of a fused expert kernel to their tokens' devices.
    SelectiveReduceCombine = selective_reduce_combine(
        dense_input_tensor, dense_activations_tensor, dense_token_maps_tensor, dense_token_counts_tensor,
    ) { hidden_size: Ui32, batch_size: Ui32, seq_size: Ui32, select_experts_k: Ui32, experts: Ui32 }
        [PURE | COLLECTIVE] => like("ttir.selective_reduce_combine");
}

fn routed(op: TopkRouterGpt<'_>) -> Result<[TensorType; 2], OpError> {
    routed_types([op.input(), op.weight(), op.bias()], op.k(), op.num_experts())
}

fn may_pad_its_choices(op: TopkRouterGpt<'_>) -> Result<(), OpError> {
    let wanted = routed(op)?;
    (0..2).try_for_each(|index| has_shape_or_is_padded(op.result_type(index), &wanted[index], 1))
}

/// Each expert of each layer has a matrix in `weight`, and a row in `bias`.
fn fits_projection(
    weight: TensorRef<'_>,
    bias: Option<TensorRef<'_>>,
    [inputs, outputs]: [i64; 2],
) -> Result<(), OpError> {
    let [layers, experts, ..] = dims_of::<4>(weight.ty(), "a weight")?;
    has_shape(weight, &[layers, experts, inputs, outputs], "a weight")?;
    bias.map_or(Ok(()), |bias| has_shape(bias, &[layers, experts, outputs], "a bias"))
}

fn packs_first_projections(op: PrepareMoeComputeW0W1Weights<'_>) -> Result<(), OpError> {
    ensure!(op.bias_0().is_some() == op.bias_1().is_some(), "needs both biases, or neither");
    let sizes = [op.hidden_size(), op.intermediate_size()];
    fits_projection(op.w0(), op.bias_0(), sizes)?;
    has_shape(op.w1(), op.w0().shape(), "'w1'")?;
    fits_projection(op.w1(), op.bias_1(), sizes)
}

fn packs_last_projection(op: PrepareMoeComputeW2Weights<'_>) -> Result<(), OpError> {
    fits_projection(op.w2(), op.bias_2(), [op.intermediate_size(), op.hidden_size()])
}

/// Dimensions 1 and 2 of packed weights count the layers and the experts. The others depend on the chip.
fn has_weights_for_its_layer(op: MoeCompute<'_>) -> Result<(), OpError> {
    let (first, last) = (op.matmul_w0_w1_tensor().ty(), op.matmul_w2_tensor().ty());
    let counts = first.shape().get(1..3).filter(|&counts| last.shape().get(1..3) == Some(counts));
    let Some(&[layers, experts]) = counts else {
        bail!("needs weights for the same experts, but has {first} and {last}")
    };
    ensure!(
        op.layer_id() < layers && experts > 0,
        "names layer {}, but has {layers} of {experts} experts",
        op.layer_id()
    );
    Ok(())
}

fn has_choices_per_token(op: MoeCompute<'_>) -> Result<(), OpError> {
    mesh_axis(op.cluster_axis())?;
    let (input, choices) = (op.tilize_input_tensor().ty(), op.tilize_expert_indices_tensor());
    let tokens = &input.shape()[..axis(-1, input.rank())?];
    let fits = matches!(choices.shape().strip_prefix(tokens), Some([_]));
    ensure!(fits, "needs choices of experts for {tokens:?} tokens, but has {}", choices.ty());
    lists_devices(op.tilize_expert_mapping_tensor())?;
    holds_integers(choices, "the choices of experts")?;
    has_shape(op.tilize_expert_scores_tensor(), choices.shape(), "its scores")
}
