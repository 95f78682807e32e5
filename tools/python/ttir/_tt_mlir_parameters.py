"""The parameters of tt-mlir's `TTIRBuilder` at its commit 61071d43a437, in its order and with its defaults."""

OPS = {
    "gelu_backward": "ttir.gelu_bw",
    "is_finite": "ttir.isfinite",
    "select": "ttir.index_select",
    "slice": "ttir.slice_static",
}
"""The methods that are not named after their op."""

_UNITS = "unit_attrs=None"
_PLACE = f"loc=None {_UNITS}"
_USUAL = f"output_type=None {_PLACE}"
_POOL = "in0 kernel stride dilation padding ceil_mode"
_NORM = "weight=None bias=None epsilon=1e-5"
_MASKS = "is_causal=True attention_mask=None cur_pos_tensor=None attention_sink=None scale=None"


def _results(*names: str) -> str:
    return " ".join(f"{name}_shape=None {name}_type=None" for name in names)


# Methods, and their parameters. `theirs:ours` has another name here; so has `inN`, which is the op's operand N.
_GROUPS = {
    "abs acos asin asinh bitwise_not concatenate_heads cos erf exp exp2 floor frac gelu global_avg_pool2d "
    "hardsigmoid is_finite log log1p logical_not neg round rsqrt sigmoid signbit sin softsign sqrt square tanh "
    "trunc": f"in0 {_USUAL}",
    "atan cbrt ceil erfc expm1 mish reciprocal relu relu6 sign silu tan": f"in0 {_UNITS}",
    "add atan2 bitwise_and bitwise_or bitwise_xor div embedding eq ge gt le logical_and logical_left_shift "
    "logical_or logical_right_shift lt maximum minimum multiply ne pow right_shift subtract": f"in0 in1 {_USUAL}",
    "logical_xor remainder": f"in0 in1 {_UNITS}",
    "where": f"in0 in1 in2 {_USUAL}",
    "selu": f"in0 output_type=None scale=1.0507009873390197 alpha=1.6732635498046875 {_PLACE}",
    "leaky_relu": f"in0 parameter=0.01 {_UNITS}",
    "gelu_backward": f"grad:lhs input:rhs approximate='none' {_UNITS}",
    "clamp_scalar": f"in0 min_arg:min max_arg:max {_USUAL}",
    "clamp_tensor": f"in0 min_tensor:min max_tensor:max {_USUAL}",
    "typecast to_layout": f"in0 output_type {_PLACE}",
    "tilize untilize": f"in0 output_type {_UNITS}",
    "quantize dequantize requantize": f"in0 scale zero_point dtype {_UNITS}",
    # Creation.
    "constant": f"tensor {_PLACE}",
    "arange": f"shape:output_shape dtype:output_type start end step arange_dimension {_PLACE}",
    "ones zeros": f"shape dtype:output_type {_PLACE}",
    "full": f"output_shape:shape output_type fill_value {_PLACE}",
    "rand": f"size dtype:output_type low=0.0 high=1.0 seed=0 {_PLACE}",
    "dropout": f"input prob=0.0 scale=1.0 seed=0 use_per_device_seed=True {_PLACE}",
    # Reductions and orders.
    "max reduce_or sum": f"in0 dim_arg=None keep_dim=True {_USUAL}",
    "mean min": f"in0 dim_arg=None keep_dim=True {_UNITS}",
    "prod": f"in0 dim_arg=None keep_dim=False {_UNITS}",
    "argmax": f"in0 dim_arg=None keep_dim=False {_USUAL}",
    "reduce_and": f"in0 keep_dim dim_arg=None {_USUAL}",
    "cumprod cumsum": f"in0 dim {_USUAL}",
    "sort": f"in0 dim=-1 descending=False stable=False {_USUAL}",
    "topk": f"in0 k dim=-1 largest=True sorted=True {_USUAL}",
    "topk_router_gpt": f"in0 in1 in2 k num_experts=128 {_USUAL}",
    "sampling": f"input_values input_indices k p temp seed=None {_PLACE}",
    # Movement.
    "broadcast": f"in0 broadcast_dimensions {_USUAL}",
    "concat": f"ins:inputs dim=0 {_USUAL}",
    "embedding_backward": f"input weight in_gradient {_USUAL}",
    "gather": f"in0 index dim {_USUAL}",
    "get_dimension_size": f"in0 dimension=0 {_UNITS}",
    "index": f"in0 dim begin end step {_UNITS}",
    "pad": f"in0 padding value=0.0 {_USUAL}",
    "permute": f"in0 permutation {_USUAL}",
    "rearrange": f"in0 pattern {_USUAL}",
    "repeat": f"in0 repeat_dimensions {_USUAL}",
    "repeat_interleave": f"in0 repeats dim {_UNITS}",
    "reshape": f"in0 shape {_USUAL}",
    "reverse": f"in0 dimensions {_USUAL}",
    "scatter": f"in0 index source dim scatter_reduce_type='invalid' {_USUAL}",
    "select": f"in0 dim=0 begin=0 length=2 stride=2 {_UNITS}",
    "slice": f"in0 begins ends step=None {_USUAL}",
    "squeeze unsqueeze": f"in0 dim=0 {_UNITS}",
    "transpose": f"in0 dim0=0 dim1=1 {_UNITS}",
    # Products and windows.
    "dot_general": f"in0 in1 batch_dims_lhs contract_dims_lhs batch_dims_rhs contract_dims_rhs {_USUAL}",
    "linear": f"in0 in1 bias=None transpose_a=False transpose_b=False {_UNITS}",
    "matmul": f"in0 in1 transpose_a=False transpose_b=False {_USUAL}",
    "sparse_matmul": f"a b sparsity is_input_a_sparse=False is_input_b_sparse=True nnz=0 {_USUAL}",
    "conv1d conv2d": f"in0 weight bias stride padding dilation groups {_USUAL}",
    "conv3d": f"in0 weight bias stride padding groups dilation=1 padding_mode='zeros' {_USUAL}",
    "conv_transpose2d": f"in0 weight bias stride padding output_padding dilation groups {_USUAL}",
    "avg_pool2d": f"{_POOL} count_include_pad=True {_UNITS}",
    "max_pool2d max_pool2d_with_indices": f"{_POOL} {_USUAL}",
    "upsample2d": f"in0 in1:like scale_factor mode='nearest' {_UNITS}",
    # Norms.
    "softmax": f"in0 dimension=1 numeric_stable=False {_UNITS}",
    "layer_norm rms_norm": f"in0 normalized_shape {_NORM} {_USUAL}",
    "group_norm": f"in0 input_mask=None weight=None bias=None num_groups=1 epsilon=1e-5 {_USUAL}",
    "batch_norm_inference": f"in0 scale offset mean variance epsilon=1e-5 dimension=1 {_USUAL}",
    "batch_norm_training": "in0 scale offset running_mean running_variance epsilon=1e-5 dimension=1 "
    f"momentum=0.1 {_USUAL}",
    "distributed_layer_norm": f"input cluster_axis weight=None bias=None residual=None epsilon=1e-5 {_USUAL}",
    "distributed_rms_norm": f"input cluster_axis weight=None residual=None epsilon=1e-5 {_USUAL}",
    "adamw": "param grad exp_avg exp_avg_sq lr beta1_pow beta2_pow max_exp_avg_sq=None beta1=0.9 beta2=0.999 "
    f"epsilon=1e-8 weight_decay=0.0 stochastic_rounding=False {_USUAL}",
    # Attention and its caches.
    "scaled_dot_product_attention": "query key value attention_mask=None is_causal=True scale=None "
    f"sliding_window_size=None attention_sink=None {_USUAL}",
    "scaled_dot_product_attention_decode": "query key value cur_pos_tensor=None attention_mask=None "
    f"is_causal=True scale=None {_UNITS}",
    "paged_scaled_dot_product_attention_decode": f"query key value page_table output {_MASKS} "
    f"sliding_window_size=None {_USUAL}",
    "paged_flash_multi_latent_attention_decode": f"query key value head_dim_v page_table {_MASKS} {_USUAL}",
    "chunked_scaled_dot_product_attention": "query key value page_table chunk_start_idx output scale=None "
    f"{_USUAL}",
    "split_query_key_value_and_split_heads": "input_tensor num_heads transpose_key=False kv_input_tensor=None "
    f"num_kv_heads=None {_USUAL}",
    "fill_cache": f"in0 in1 batch_offset=0 {_PLACE}",
    "update_cache": f"in0 in1 in2 batch_offset=0 {_USUAL}",
    "paged_fill_cache": f"cache input page_table batch_idx_tensor=None {_USUAL}",
    "paged_update_cache": f"cache input update_index share_cache=False page_table=None {_USUAL}",
    # Meshes.
    "all_gather": f"input all_gather_dim cluster_axis {_USUAL}",
    "all_reduce all_reduce_async": f"input cluster_axis reduce_type {_USUAL}",
    "all_to_all": f"input split_dim concat_dim split_count replica_groups {_USUAL}",
    "collective_broadcast": f"input replica_groups {_USUAL}",
    "collective_permute": f"input source_target_pairs {_USUAL}",
    "mesh_partition": f"input dim cluster_axis {_USUAL}",
    "mesh_shard": f"input shard_type shard_direction shard_shape shard_dims {_USUAL}",
    "reduce_scatter": f"input reduce_type scatter_dim cluster_axis {_USUAL}",
    # Mixtures of experts.
    "all_to_all_combine": "input_tensor expert_metadata expert_mapping num_devices=2 cluster_axis=0 "
    f"num_experts_per_tok=4 output_shard_dim=2 {_results('output')} {_PLACE}",
    "all_to_all_dispatch": "input_tensor expert_indices expert_mapping num_devices=2 cluster_axis=0 "
    f"{_results('dispatched', 'metadata')} {_PLACE}",
    "all_to_all_dispatch_metadata": "input_tensor expert_indices expert_scores expert_mapping num_devices=2 "
    f"cluster_axis=0 {_results('dispatched', 'indices', 'scores')} {_PLACE}",
    "moe_expert_token_remap": "topk_tensor expert_mapping expert_metadata reduction_size=32 "
    f"{_results('mapping', 'reduced')} {_UNITS}",
    "moe_gpt": "input_tensor expert_indices expert_scores expert_mapping w0_w1_tensor w2_tensor "
    "output_height_shard_dim=4 output_width_shard_dim=3 hidden_size=2880 cluster_axis=None "
    f"{_results('token_counts', 'activation_records', 'token_indices', 'tilize_out', 'tilize_out_rm')} {_PLACE}",
    "moe_compute": "tilize_input_tensor tilize_expert_indices_tensor tilize_expert_scores_tensor "
    "tilize_expert_mapping_tensor w0 w1 w2 layer_id output_height_shard_dim intermediate_size cluster_axis "
    f"output_shape output_type bias_0=None bias_1=None bias_2=None activation_function='silu' {_UNITS}",
}

PARAMETERS = {method: listed.split() for methods, listed in _GROUPS.items() for method in methods.split()}
