//! Attention and sampling.

use ttir_dialect::ops::{AttentionSizes, mesh_axis, one_step};
use ttir_dialect::shapes::{dims_of, has_shape, holds_integers};
use ttir_ir::{OpError, TensorType, bail, ops};

use crate::kinds::*;

ops! {
    /// Builders of attention and sampling.
    pub trait AttentionOps in "ttnn" on crate::Ttnn;

    /// `softmax(scale * query @ key^T + attention_mask) @ value`, on `[batch, heads, positions, width]`. Each key
    /// head serves a run of query heads, and `scale` defaults to `1 / sqrt(width)`.
    ScaledDotProductAttention = scaled_dot_product_attention(
        query, key, value, attention_mask: optional, attention_sink: optional,
    ) { is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32> }
        [PURE | OPERAND_SEGMENT_SIZES] => like("ttir.scaled_dot_product_attention");

    /// Attention for one new token of each user. `query` is `[1, users, heads, width]`, and the caches are `[users,
    /// heads, positions, width]`. With `is_causal`, a user sees the keys up to its entry of `cur_pos_tensor`.
    ScaledDotProductAttentionDecode = scaled_dot_product_attention_decode(
        query, key, value, attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) {
        is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32>,
        program_config: Option<AnySdpaProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(decoded);

    /// As `scaled_dot_product_attention_decode`, on caches `[blocks, heads, block size, width]`, of which each row
    /// of `page_table` lists a user's blocks.
    PagedScaledDotProductAttentionDecode = paged_scaled_dot_product_attention_decode(
        query, key, value, page_table, attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) {
        is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32>,
        program_config: Option<AnySdpaProgram>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(paged_decoded);

    /// As `paged_scaled_dot_product_attention_decode`. The values are the first `head_dim_v` columns of `value` or,
    /// without it, of `key`.
    PagedFlashMultiLatentAttentionDecode = paged_flash_multi_latent_attention_decode(
        query, key, value: optional, page_table, attention_mask: optional, cur_pos_tensor: optional,
        attention_sink: optional,
    ) { head_dim_v: Ui32, is_causal: Bool = true, scale: Option<F32> } [PURE | OPERAND_SEGMENT_SIZES]
        => like("ttir.paged_flash_multi_latent_attention_decode");

    /// Causal attention for a chunk of a prompt on paged caches: query `i` sees the keys up to `chunk_start_idx +
    /// i`.
    ChunkedScaledDotProductAttention = chunked_scaled_dot_product_attention(
        query, key, value, page_table, chunk_start_idx,
    ) { scale: Option<F32>, program_config: Option<AnySdpaProgram> } [PURE] => shape(chunk_attended);

    /// As `scaled_dot_product_attention`. The values have `head_dim_v` columns, and without `value` they are the
    /// first ones of `key`.
    FlashMlaPrefill = flash_mla_prefill(query, key, value: optional, attention_mask: optional) {
        head_dim_v: Ui32, is_causal: Bool = true, scale: Option<F32>,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(latent_attended);

    /// Scores each key for each query, for a sparse attention to choose from: the sum over the heads of `relu(query
    /// @ key^T) * weights`. Query `i` sees the keys up to `chunk_start_idx + i`.
    IndexerScoreDsa = indexer_score_dsa(query, key, weights) {
        chunk_start_idx: Ui32 = 0, cluster_axis: Option<Ui32>,
    } [PURE] => shape(scored);

    /// Self-attention for training. With `return_intermediates` it also gives the log-sum-exp of each query's
    /// scores.
    SdpaFw = sdpa_fw(query, key, value, attention_mask: optional) -> (output, intermediates: optional) {
        mask_type: AttentionMaskType = AttentionMaskType::Causal, dropout_probability: F32 = 0.0,
        return_intermediates: Bool = false,
    } [PURE] => like("ttir.sdpa_fw");

    /// The gradients of `sdpa_fw`'s query, key and value.
    SdpaBw = sdpa_bw(
        grad_output, attn_output, query, key, value, intermediates, attention_mask: optional,
    ) -> (grad_query, grad_key, grad_value) {
        mask_type: AttentionMaskType = AttentionMaskType::Arbitrary, dropout_probability: F32 = 0.0,
    } [PURE] => like("ttir.sdpa_bw");

    /// Draws one of each row's `input_indices` by the softmax of its `k` largest `input_values`, of which only the
    /// fewest that reach probability `p` take part. `temp` scales the values. The values are `[rows, candidates]`,
    /// or `[1, 1, rows, candidates]` for a result `[1, 1, 1, rows]`.
    Sampling = sampling(input_values, input_indices, k, p, temp) { seed: Option<Ui32> } [PURE]
        => shape(sampled);
}

fn sampled(op: Sampling<'_>) -> Result<TensorType, OpError> {
    let values = op.input_values().ty();
    let shape = match *values.shape() {
        [rows, (1..)] => vec![rows],
        [1, 1, rows, (1..)] => vec![1, 1, 1, rows],
        _ => bail!("needs rows of candidates, but has {values}"),
    };
    has_shape(op.input_indices(), values.shape(), "'input_indices'")?;
    for (operand, role) in [(op.k(), "'k'"), (op.p(), "'p'"), (op.temp(), "'temp'")] {
        has_shape(operand, &shape[shape.len() - 1..], role)?;
    }
    holds_integers(op.k(), "'k'")?;
    Ok(op.input_indices().ty().with_shape(shape))
}

fn decoded(op: ScaledDotProductAttentionDecode<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::plain(one_step(op.query())?, op.key(), op.value())?;
    sizes.fit_decode([op.attention_mask(), op.cur_pos_tensor(), op.attention_sink()])?;
    sizes.result(op.query())
}

fn paged_decoded(op: PagedScaledDotProductAttentionDecode<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::paged(one_step(op.query())?, [op.key(), op.value(), op.page_table()])?;
    // The kernel reads the mask only up to each user's position, so it may end before the pages do.
    let mask = op.attention_mask();
    sizes.masked_by(mask).fit_decode([mask, op.cur_pos_tensor(), op.attention_sink()])?;
    sizes.result(op.query())
}

fn chunk_attended(op: ChunkedScaledDotProductAttention<'_>) -> Result<TensorType, OpError> {
    let query = dims_of(op.query().ty(), "its query")?;
    has_shape(op.chunk_start_idx(), &[1], "'chunk_start_idx'")?;
    holds_integers(op.chunk_start_idx(), "'chunk_start_idx'")?;
    AttentionSizes::paged(query, [op.key(), op.value(), op.page_table()])?.result(op.query())
}

fn latent_attended(op: FlashMlaPrefill<'_>) -> Result<TensorType, OpError> {
    let query = dims_of(op.query().ty(), "its query")?;
    let sizes = AttentionSizes::plain(query, op.key(), op.value().unwrap_or(op.key()))?;
    sizes.fit_mask(op.attention_mask())?;
    sizes.narrowed(op.head_dim_v())?.result(op.query())
}

fn scored(op: IndexerScoreDsa<'_>) -> Result<TensorType, OpError> {
    let [batch, heads, queries, width] = dims_of(op.query().ty(), "its query")?;
    let [_, _, keys, _] = dims_of(op.key().ty(), "its key")?;
    has_shape(op.key(), &[batch, 1, keys, width], "its key")?;
    has_shape(op.weights(), &[batch, heads, queries, 1], "its weights")?;
    op.cluster_axis().map(mesh_axis).transpose()?;
    Ok(op.query().ty().with_shape([batch, 1, queries, keys]))
}
