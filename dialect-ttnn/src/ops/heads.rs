//! The ops around attention that split, join and rotate heads.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of ops that split, join and rotate the heads of an attention.
    pub trait HeadOps in "ttnn" on crate::Ttnn;

    /// Rearranges `[batch, heads, positions, width]` to `[batch, positions, heads * width]`.
    ConcatenateHeads = concatenate_heads(input) {} [PURE];

    /// Rearranges `[batch, heads, positions, width]` to `[batch, 1, positions, heads * width]`.
    NlpConcatHeads = nlp_concat_heads(input) {} [PURE];

    /// Rearranges the first `num_heads` heads of `[1, users, heads, width]` to `[1, 1, users, num_heads * width]`.
    /// The result may be padded to 32 users.
    NlpConcatHeadsDecode = nlp_concat_heads_decode(input) { num_heads: Ui32 } [PURE];

    /// Cuts `[batch, positions, all heads * width]` into query, key and value heads, each `[batch, heads,
    /// positions, width]`. `kv_input_tensor`, if given, holds the last two. `transpose_key` swaps the key's last
    /// two dimensions.
    SplitQueryKeyValueAndSplitHeads = split_query_key_value_and_split_heads(
        input_tensor, kv_input_tensor: optional,
    ) -> (query, key, value) { num_heads: Ui32, num_kv_heads: Option<Ui32>, transpose_key: Bool } [PURE];

    /// Cuts `[1, 1, users, all heads * width]` into query, key and value heads, each `[1, users, heads, width]`.
    /// With `batch_offset` it takes `slice_size` users from there on.
    NlpCreateQkvHeadsDecode = nlp_create_qkv_heads_decode(input, batch_offset: optional) -> (query, key, value) {
        num_heads: Ui32, num_kv_heads: Option<Ui32>, overlap_qk_coregrid: Option<Bool>, slice_size: Option<Ui32>,
    } [PURE];

    /// `x * cos + rotated * sin`, where `rotated` is the second half of each row, negated, and then the first. With
    /// `token_index` all rows use that row of the two caches.
    RotaryEmbedding = rotary_embedding(input, cos_cache, sin_cache) {
        token_index: Option<Ui32>, compute_config: Option<ComputeConfig>,
    } [PURE];

    /// `x * cos + rotated * sin`, where `rotated` is each run of 32 columns times `trans_mat`.
    RotaryEmbeddingLlama = rotary_embedding_llama(input, cos_cache, sin_cache, trans_mat) {
        is_decode_mode: Bool = false, compute_config: Option<ComputeConfig>,
    } [PURE];
}
