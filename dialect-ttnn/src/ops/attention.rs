//! Attention and sampling.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of attention and sampling.
    pub trait AttentionOps in "ttnn" on crate::Ttnn;

    /// `softmax(scale * query @ key^T + attention_mask) @ value`, on `[batch, heads, positions, width]`. Each key
    /// head serves a run of query heads, and `scale` defaults to `1 / sqrt(width)`.
    ScaledDotProductAttention = scaled_dot_product_attention(
        query, key, value, attention_mask: optional, attention_sink: optional,
    ) { is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32> }
        [PURE | OPERAND_SEGMENT_SIZES];

    /// Attention for one new token of each user. `query` is `[1, users, heads, width]`, and the caches are `[users,
    /// heads, positions, width]`. With `is_causal`, a user sees the keys up to its entry of `cur_pos_tensor`.
    ScaledDotProductAttentionDecode = scaled_dot_product_attention_decode(
        query, key, value, attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) {
        is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32>,
        program_config: Option<AnySdpaProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// As `scaled_dot_product_attention_decode`, on caches `[blocks, heads, block size, width]`, of which each row
    /// of `page_table` lists a user's blocks.
    PagedScaledDotProductAttentionDecode = paged_scaled_dot_product_attention_decode(
        query, key, value, page_table, attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) {
        is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32>,
        program_config: Option<AnySdpaProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// As `paged_scaled_dot_product_attention_decode`. The values are the first `head_dim_v` columns of `value` or,
    /// without it, of `key`.
    PagedFlashMultiLatentAttentionDecode = paged_flash_multi_latent_attention_decode(
        query, key, value: optional, page_table, attention_mask: optional, cur_pos_tensor: optional,
        attention_sink: optional,
    ) { head_dim_v: Ui32, is_causal: Bool = true, scale: Option<F32> } [PURE | OPERAND_SEGMENT_SIZES];

    /// Causal attention for a chunk of a prompt on paged caches: query `i` sees the keys up to `chunk_start_idx +
    /// i`.
    ChunkedScaledDotProductAttention = chunked_scaled_dot_product_attention(
        query, key, value, page_table, chunk_start_idx,
    ) { scale: Option<F32>, program_config: Option<AnySdpaProgram> } [PURE];

    /// As `scaled_dot_product_attention`. The values have `head_dim_v` columns, and without `value` they are the
    /// first ones of `key`.
    FlashMlaPrefill = flash_mla_prefill(query, key, value: optional, attention_mask: optional) {
        head_dim_v: Ui32, is_causal: Bool = true, scale: Option<F32>,
    } [PURE | OPERAND_SEGMENT_SIZES];

    /// Scores each key for each query, for a sparse attention to choose from: the sum over the heads of `relu(query
    /// @ key^T) * weights`. Query `i` sees the keys up to `chunk_start_idx + i`.
    IndexerScoreDsa = indexer_score_dsa(query, key, weights) {
        chunk_start_idx: Ui32 = 0, cluster_axis: Option<Ui32>,
    } [PURE];

    /// Self-attention for training. With `return_intermediates` it also gives the log-sum-exp of each query's
    /// scores.
    SdpaFw = sdpa_fw(query, key, value, attention_mask: optional) -> (output, intermediates: optional) {
        mask_type: AttentionMaskType = AttentionMaskType::Causal, dropout_probability: F32 = 0.0,
        return_intermediates: Bool = false,
    } [PURE];

    /// The gradients of `sdpa_fw`'s query, key and value.
    SdpaBw = sdpa_bw(
        grad_output, attn_output, query, key, value, intermediates, attention_mask: optional,
    ) -> (grad_query, grad_key, grad_value) {
        mask_type: AttentionMaskType = AttentionMaskType::Arbitrary, dropout_probability: F32 = 0.0,
    } [PURE];

    /// Draws one of each row's `input_indices` by the softmax of its `k` largest `input_values`, of which only the
    /// fewest that reach probability `p` take part. `temp` scales the values.
    Sampling = sampling(input_values, input_indices, k, p, temp) { seed: Option<Ui32> } [PURE];
}
