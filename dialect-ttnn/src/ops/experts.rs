//! Mixtures of experts: choosing experts, sending tokens to their devices, and bringing the results back.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of the ops of a mixture of experts.
    pub trait ExpertOps in "ttnn" on crate::Ttnn;

    /// For each row of `input @ weight + bias`: the positions of its `k` largest elements, and the softmax over
    /// those.
    TopkRouterGpt = topk_router_gpt(input, weight, bias) -> (expert_indices, expert_weights) {
        k: I32, num_experts: I32,
    } [PURE];

    /// Products with each expert's matrix in `b`, `[1, experts, K, N]`. A product is all zeros where its entry of
    /// `sparsity` is 0.
    SparseMatmul = sparse_matmul(a, b, sparsity) {
        is_input_a_sparse: Bool = false, is_input_b_sparse: Bool = true, nnz: Option<I64>,
        program_config: Option<MatmulMultiCast1dConfig>, compute_config: Option<ComputeConfig>,
    } [PURE];

    /// Sends each token, with its choices of experts, to the devices of a group that hold those experts.
    AllToAllDispatch = all_to_all_dispatch(input_tensor, expert_indices, expert_mapping) -> (dispatched, metadata) {
        num_devices: I64, cluster_axis: I64,
    } [PURE | COLLECTIVE];

    /// As `all_to_all_dispatch`, with the scores of the choices too. The three buffers are the memory for the
    /// results.
    AllToAllDispatchMetadata = all_to_all_dispatch_metadata(
        input_tensor, expert_indices, expert_scores, expert_mapping, dispatched_buffer: optional,
        indices_buffer: optional, scores_buffer: optional, cross_device_semaphore: optional_any<GlobalSemaphore>,
    ) -> (dispatched, indices, scores) { num_devices: I64, cluster_axis: I64 }
        [PURE | OPERAND_SEGMENT_SIZES | COLLECTIVE];

    /// Undoes `all_to_all_dispatch`: each token's device gets a row from each expert that the token chose.
    AllToAllCombine = all_to_all_combine(input_tensor, expert_metadata, expert_mapping) {
        num_devices: I64, cluster_axis: I64, num_experts_per_tok: I64, output_shard_dim: I64 = 2,
    } [PURE | COLLECTIVE];

    /// The weight of each token for each of this device's experts, and whether any of a run of `reduction_size`
    /// tokens chose that expert.
    MoeExpertTokenRemap = moe_expert_token_remap(
        topk_tensor, expert_mapping, expert_metadata,
    ) -> (mapping, reduced) { reduction_size: I64 } [PURE];

    /// Packs the experts' gate and up projections, with their biases, for `moe_compute`.
    PrepareMoeComputeW0W1Weights = prepare_moe_compute_w0_w1_weights(
        w0, w1, bias_0: optional, bias_1: optional, device: any<Device>,
    ) { hidden_size: Ui32, intermediate_size: Ui32 } [PURE | OPERAND_SEGMENT_SIZES];

    /// Packs the experts' down projections, with their bias, for `moe_compute`.
    PrepareMoeComputeW2Weights = prepare_moe_compute_w2_weights(w2, bias_2: optional, device: any<Device>) {
        hidden_size: Ui32, intermediate_size: Ui32,
    } [PURE];

    /// A new semaphore on the cores that combine the results of a `moe_compute`.
    AllocateMoeComputeSemaphore = allocate_moe_compute_semaphore(
        device: any<Device>,
    ) -> (result: any<GlobalSemaphore>) {
        output_height_shard_dim: Ui32, hidden_size: Ui32, initial_value: Option<Ui32>,
        mux_core_range_set: AnyCoreRangeSet,
    } [CREATION | NON_CACHEABLE];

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
    } [PURE | OPERAND_SEGMENT_SIZES | COLLECTIVE];

    /// A fused kernel that runs experts on weights that are packed for a chip's cores.
    MoeGpt = moe_gpt(
        input_tensor, expert_indices, expert_scores, expert_mapping, w0_w1_tensor, w2_tensor,
    ) -> (token_counts, activation_records, token_indices, tilize_out, tilize_out_rm) {
        output_height_shard_dim: Ui32 = 4, output_width_shard_dim: Ui32 = 3, hidden_size: Ui32 = 2880,
        cluster_axis: Option<Ui32>,
    } [PURE];

    /// Returns the results of a fused expert kernel to their tokens' devices.
    SelectiveReduceCombine = selective_reduce_combine(
        dense_input_tensor, dense_activations_tensor, dense_token_maps_tensor, dense_token_counts_tensor,
    ) { hidden_size: Ui32, batch_size: Ui32, seq_size: Ui32, select_experts_k: Ui32, experts: Ui32 }
        [PURE | COLLECTIVE];
}
