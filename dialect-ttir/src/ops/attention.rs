//! Attention, the reshapes around it, and sampling.

use ttir_ir::{ElementType, OpError, OpRef, TensorRef, TensorType, ensure, op_error, ops};

use crate::kinds::*;
use crate::shapes::{broadcasts_to, dims_of, has_shape, holds_integers, product, with_dim};

/// How often `sdpa_fw` repeats each row's log-sum-exp: the width of a tile.
const INTERMEDIATE_COLUMNS: i64 = 32;

ops! {
    /// Builders of attention and the ops around it.
    pub trait AttentionOps in "ttir";

    /// `softmax(scale * query @ key^T + attention_mask) @ value`, on `[batch, heads, positions, width]`.
    /// Each key head serves a run of query heads, and `scale` defaults to `1 / sqrt(width)`.
    ///
    /// With `is_causal`, query `i` sees the keys up to `i`. A `sliding_window_size` of `W` keeps the last
    /// `W` of those, or else the keys within `W / 2` of `i`. `attention_sink` is one more score in each
    /// softmax, which has no value. A query that sees no key gives zeros.
    ScaledDotProductAttention = scaled_dot_product_attention(
        query, key, value, attention_mask: optional, attention_sink: optional,
    ) { is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32> }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(attended);

    /// Attention for one new token of each user. `query` is `[1, users, heads, width]`, the caches are
    /// `[users, heads, positions, width]`, and the mask is `[users, 1, heads, positions]`.
    ///
    /// With `is_causal`, a user sees the keys up to its entry of `cur_pos_tensor`. Each head's sink is the
    /// first in its row of `attention_sink`. Here `scale` multiplies the mask and the sink too.
    ScaledDotProductAttentionDecode = scaled_dot_product_attention_decode(
        query, key, value, attention_mask: optional, cur_pos_tensor, attention_sink: optional,
    ) { is_causal: Bool = true, scale: Option<F32> } [PURE | OPERAND_SEGMENT_SIZES] => shape(decoded);

    /// As `scaled_dot_product_attention_decode`, on caches `[blocks, heads, block size, width]`, of which
    /// each row of `page_table` lists a user's blocks.
    ///
    /// Without positions or `is_causal`, each user is at its last key. A `sliding_window_size` of `W` keeps
    /// the last `W` keys up to the position. `output` is neither read nor written.
    PagedScaledDotProductAttentionDecode = paged_scaled_dot_product_attention_decode(
        query, key, value, page_table, output,
        attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) { is_causal: Bool = true, scale: Option<F32>, sliding_window_size: Option<Ui32> }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(paged_decoded);

    /// As `paged_scaled_dot_product_attention_decode`, with one key head. The values are the first
    /// `head_dim_v` columns of `value` or, without it, of `key`.
    PagedFlashMultiLatentAttentionDecode = paged_flash_multi_latent_attention_decode(
        query, key, value: optional, page_table,
        attention_mask: optional, cur_pos_tensor: optional, attention_sink: optional,
    ) { head_dim_v: Ui32, is_causal: Bool = true, scale: Option<F32> }
        [PURE | OPERAND_SEGMENT_SIZES] => shape(latent_decoded);

    /// Causal attention for a chunk of a prompt, `[users, heads, positions, width]`, on paged caches: query
    /// `i` sees the keys up to `chunk_start_idx + i`. `output` is neither read nor written.
    ChunkedScaledDotProductAttention = chunked_scaled_dot_product_attention(
        query, key, value, page_table, chunk_start_idx, output,
    ) { scale: Option<F32> } [PURE] => shape(chunk_attended);

    /// Self-attention for training, scaled by `1 / sqrt(width)`. At a rank other than 4, all leading
    /// dimensions are heads. An `arbitrary` mask is added to the scores.
    ///
    /// Each of the 32 columns of `intermediates` holds the log-sum-exp of a query's scores. Dropout has no
    /// defined values.
    SdpaFw = sdpa_fw(query, key, value, attention_mask: optional) -> (output, intermediates: optional) {
        mask_type: AttentionMaskType = AttentionMaskType::Causal,
        dropout_probability: F32 = 0.0,
        return_intermediates: Bool = false,
    } [PURE] => shape(forward);

    /// The gradients of `sdpa_fw`'s operands. It trusts `attn_output` and the first column of
    /// `intermediates`, and computes neither again.
    SdpaBw = sdpa_bw(grad_output, attn_output, query, key, value, intermediates, attention_mask: optional)
        -> (grad_query, grad_key, grad_value) {
        mask_type: AttentionMaskType = AttentionMaskType::Arbitrary, dropout_probability: F32 = 0.0,
    } [PURE] => shape(backward);

    /// Rearranges `[batch, heads, positions, width]` to `[batch, positions, heads * width]`.
    ConcatenateHeads = concatenate_heads(input) {} [PURE] => shape(concatenated);

    /// Cuts `[batch, positions, all heads * width]` into three `[batch, heads, positions, width]`: first the
    /// query heads, then the key heads, then the value heads. `kv_input_tensor`, if given, holds the last
    /// two. `transpose_key` swaps the key's last two dimensions.
    SplitQueryKeyValueAndSplitHeads = split_query_key_value_and_split_heads(input_tensor, kv_input_tensor: optional)
        -> (query, key, value) { num_heads: Ui32, num_kv_heads: Option<Ui32>, transpose_key: Bool }
        [PURE] => shape(split);

    /// Draws one of each row's `input_indices`, by the softmax of the `k` largest `input_values / temp`.
    /// Only the fewest largest that together reach probability `p` take part, and always at least one.
    Sampling = sampling(input_values, input_indices, k, p, temp) { seed: Option<Ui32> } [PURE] => shape(sampled);
}

/// The sizes of one attention.
#[derive(Clone, Copy, Debug)]
pub struct AttentionSizes {
    users: i64,
    heads: i64,
    queries: i64,
    keys: i64,
    value_width: i64,
}

impl AttentionSizes {
    /// From three shapes `[users, heads, positions, width]`.
    fn of(query: [i64; 4], key: [i64; 4], value: [i64; 4]) -> Result<Self, OpError> {
        let ([users, heads, queries, width], [key_users, key_heads, keys, key_width]) = (query, key);
        ensure!(key[..3] == value[..3], "needs a value for each key, but has {key:?} and {value:?}");
        ensure!(users == key_users, "has queries for a batch of {users}, but keys for {key_users}");
        ensure!(width == key_width, "has queries of width {width}, but keys of width {key_width}");
        ensure!(
            key_heads > 0 && heads % key_heads == 0,
            "cannot share {key_heads} key heads among {heads} query heads"
        );
        product([users, heads, queries, keys])?;
        Ok(Self { users, heads, queries, keys, value_width: value[3] })
    }

    /// From a query of the shape `[users, heads, positions, width]`, and its keys and values.
    pub fn plain(query: [i64; 4], key: TensorRef<'_>, value: TensorRef<'_>) -> Result<Self, OpError> {
        Self::of(query, dims_of(key.ty(), "its key")?, dims_of(value.ty(), "its value")?)
    }

    /// As [`plain`](Self::plain), from paged caches and their table.
    pub fn paged(query: [i64; 4], [key, value, table]: [TensorRef<'_>; 3]) -> Result<Self, OpError> {
        let [users, pages] = dims_of(table.ty(), "its page table")?;
        holds_integers(table, "its page table")?;
        let unpaged = |cache: TensorRef<'_>| {
            let [blocks, heads, block_size, width] = dims_of(cache.ty(), "a cache")?;
            ensure!(blocks > 0, "needs at least one block in a cache, but has {}", cache.ty());
            Ok([users, heads, product([pages, block_size])?, width])
        };
        Self::of(query, unpaged(key)?, unpaged(value)?)
    }

    /// With only the first `width` columns of the values.
    pub fn narrowed(self, width: i64) -> Result<Self, OpError> {
        ensure!(
            width <= self.value_width,
            "cannot take {width} columns of values that have {}",
            self.value_width
        );
        Ok(Self { value_width: width, ..self })
    }

    /// With as many keys as the last dimension of `mask` has, if that is fewer and more than one.
    pub fn masked_by(self, mask: Option<TensorRef<'_>>) -> Self {
        let masked = mask.and_then(|mask| mask.shape().last().copied()).filter(|&keys| keys > 1);
        Self { keys: self.keys.min(masked.unwrap_or(self.keys)), ..self }
    }

    /// Refuses a mask that does not broadcast to the scores.
    pub fn fit_mask(self, mask: Option<TensorRef<'_>>) -> Result<(), OpError> {
        broadcasts(mask, &self.scores(), "its mask")
    }

    fn scores(self) -> [i64; 4] {
        [self.users, self.heads, self.queries, self.keys]
    }

    /// The type of the attention's result.
    pub fn result(self, query: TensorRef<'_>) -> Result<TensorType, OpError> {
        let element = Tile::scalar_type(query.context(), query.element());
        ensure!(element.is_float(), "needs floats for its query, but has {}", query.ty());
        Ok(with_dim(query.ty(), query.ty().rank() - 1, self.value_width))
    }

    /// Refuses a decoder's mask, positions or sink if they have other sizes.
    pub fn fit_decode(self, [mask, positions, sink]: [Option<TensorRef<'_>>; 3]) -> Result<(), OpError> {
        broadcasts(mask, &[self.users, 1, self.heads, self.keys], "its mask")?;
        if let Some(positions) = positions {
            has_shape(positions, &[self.users], "its positions")?;
            holds_integers(positions, "its positions")?;
        }
        if let Some(sink) = sink.map(TensorRef::ty) {
            let fits = |count: i64| count > 0 && count.checked_rem(self.heads) == Some(0);
            ensure!(
                sink.element_count().is_some_and(fits),
                "needs a row of its sink for each of {} heads, but has {sink}",
                self.heads
            );
        }
        Ok(())
    }
}

fn broadcasts(operand: Option<TensorRef<'_>>, shape: &[i64], role: &str) -> Result<(), OpError> {
    match operand.filter(|operand| !broadcasts_to(operand.shape(), shape)) {
        Some(operand) => Err(op_error!("needs {role} to broadcast to {shape:?}, but has {}", operand.ty())),
        None => Ok(()),
    }
}

fn attended(op: ScaledDotProductAttention<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::plain(dims_of(op.query().ty(), "its query")?, op.key(), op.value())?;
    sizes.fit_mask(op.attention_mask())?;
    broadcasts(op.attention_sink(), &AttentionSizes { keys: 1, ..sizes }.scores(), "its sink")?;
    ensure!(op.sliding_window_size() != Some(0), "cannot have a window of 0 keys");
    sizes.result(op.query())
}

/// A decoder's query, as `[users, heads, 1, width]`.
pub fn one_step(query: TensorRef<'_>) -> Result<[i64; 4], OpError> {
    let [steps, users, heads, width] = dims_of(query.ty(), "its query")?;
    ensure!(steps == 1, "needs size 1 in dimension 0 of its query, but has {}", query.ty());
    Ok([users, heads, 1, width])
}

fn decoded(op: ScaledDotProductAttentionDecode<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::plain(one_step(op.query())?, op.key(), op.value())?;
    sizes.fit_decode([op.attention_mask(), Some(op.cur_pos_tensor()), op.attention_sink()])?;
    sizes.result(op.query())
}

fn paged_decoded(op: PagedScaledDotProductAttentionDecode<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::paged(one_step(op.query())?, [op.key(), op.value(), op.page_table()])?;
    sizes.fit_decode([op.attention_mask(), op.cur_pos_tensor(), op.attention_sink()])?;
    like_output(sizes.result(op.query())?, op.output())
}

fn latent_decoded(op: PagedFlashMultiLatentAttentionDecode<'_>) -> Result<TensorType, OpError> {
    let (value, value_width) = (op.value().unwrap_or(op.key()), op.head_dim_v());
    let sizes = AttentionSizes::paged(one_step(op.query())?, [op.key(), value, op.page_table()])?;
    ensure!(op.key().ty().dim(1) == 1, "needs one key head, but has {}", op.key().ty());
    sizes.fit_decode([op.attention_mask(), op.cur_pos_tensor(), op.attention_sink()])?;
    sizes.narrowed(value_width)?.result(op.query())
}

fn chunk_attended(op: ChunkedScaledDotProductAttention<'_>) -> Result<TensorType, OpError> {
    let sizes = AttentionSizes::paged(
        dims_of(op.query().ty(), "its query")?,
        [op.key(), op.value(), op.page_table()],
    )?;
    has_shape(op.chunk_start_idx(), &[1], "'chunk_start_idx'")?;
    holds_integers(op.chunk_start_idx(), "'chunk_start_idx'")?;
    like_output(sizes.result(op.query())?, op.output())
}

fn like_output(result: TensorType, output: TensorRef<'_>) -> Result<TensorType, OpError> {
    has_shape(output, result.shape(), "'output'").map(|()| result)
}

/// The shape `[batch, heads, positions, width]` that `sdpa_fw` and `sdpa_bw` see in a tensor.
pub fn training_shape(ty: &TensorType) -> Result<[i64; 4], OpError> {
    match *ty.shape() {
        [batch, heads, positions, width] => Ok([batch, heads, positions, width]),
        [ref heads @ .., positions, width] => Ok([1, product(heads.iter().copied())?, positions, width]),
        _ => Err(op_error!("needs at least rank 2, but has {ty}")),
    }
}

/// The types of the forward pass's output and intermediates.
fn trained(
    op: OpRef<'_>,
    [query, key, value]: [TensorRef<'_>; 3],
    (mask_type, mask): (AttentionMaskType, Option<TensorRef<'_>>),
) -> Result<[TensorType; 2], OpError> {
    let rank = query.ty().rank();
    ensure!(key.ty().rank() == rank && value.ty().rank() == rank, "needs a query, key and value of one rank");
    let sizes = AttentionSizes::of(
        training_shape(query.ty())?,
        training_shape(key.ty())?,
        training_shape(value.ty())?,
    )?;
    ensure!(sizes.queries == sizes.keys, "has {} queries, but {} keys", sizes.queries, sizes.keys);
    ensure!(
        mask.is_some() == (mask_type == AttentionMaskType::Arbitrary),
        "needs a mask if, and only if, 'mask_type' is arbitrary"
    );
    sizes.fit_mask(mask)?;
    let dropout = op.read::<F32>("dropout_probability").unwrap_or(0.0);
    ensure!((0.0..1.0).contains(&dropout), "needs a 'dropout_probability' in [0, 1), but has {dropout}");
    let intermediates = with_dim(query.ty(), rank - 1, INTERMEDIATE_COLUMNS);
    Ok([sizes.result(query)?, intermediates.with_element(ElementType::F32)])
}

fn forward(op: SdpaFw<'_>) -> Result<Vec<TensorType>, OpError> {
    let results = trained(*op, [op.query(), op.key(), op.value()], (op.mask_type(), op.attention_mask()))?;
    Ok(results[..1 + usize::from(op.return_intermediates())].to_vec())
}

fn backward(op: SdpaBw<'_>) -> Result<[TensorType; 3], OpError> {
    let operands = [op.query(), op.key(), op.value()];
    let [output, intermediates] = trained(*op, operands, (op.mask_type(), op.attention_mask()))?;
    has_shape(op.grad_output(), output.shape(), "'grad_output'")?;
    has_shape(op.attn_output(), output.shape(), "'attn_output'")?;
    has_shape(op.intermediates(), intermediates.shape(), "'intermediates'")?;
    Ok(operands.map(|operand| operand.ty().clone()))
}

fn concatenated(op: ConcatenateHeads<'_>) -> Result<TensorType, OpError> {
    let [batch, heads, positions, width] = dims_of(op.input().ty(), "its input")?;
    Ok(op.input().ty().with_shape([batch, positions, product([heads, width])?]))
}

fn split(op: SplitQueryKeyValueAndSplitHeads<'_>) -> Result<[TensorType; 3], OpError> {
    let (heads, key_heads) = (op.num_heads(), op.num_kv_heads().unwrap_or(op.num_heads()));
    ensure!(heads > 0 && key_heads > 0, "needs at least one head of each kind");
    let by_head = |input: TensorRef<'_>, all_heads: i64, kept: i64| {
        let [batch, positions, columns] = dims_of(input.ty(), "an input")?;
        ensure!(columns % all_heads == 0, "cannot cut {columns} columns into {all_heads} heads");
        Ok(input.ty().with_shape([batch, kept, positions, columns / all_heads]))
    };
    let (input, fused) = (op.input_tensor(), heads + 2 * key_heads);
    let (query, value) = match op.kv_input_tensor() {
        Some(kv) => (by_head(input, heads, heads)?, by_head(kv, 2 * key_heads, key_heads)?),
        None => (by_head(input, fused, heads)?, by_head(input, fused, key_heads)?),
    };
    ensure!(
        [0, 3].into_iter().all(|dim| query.dim(dim) == value.dim(dim)),
        "needs one batch size and head width, but would give {query} and {value}"
    );
    let order = if op.transpose_key() { [0, 1, 3, 2] } else { [0, 1, 2, 3] };
    Ok([query, value.with_shape(order.map(|dim| value.dim(dim))), value])
}

fn sampled(op: Sampling<'_>) -> Result<TensorType, OpError> {
    let [rows, candidates] = dims_of(op.input_values().ty(), "'input_values'")?;
    ensure!(candidates > 0, "needs at least one candidate in each row");
    has_shape(op.input_indices(), &[rows, candidates], "'input_indices'")?;
    for (operand, role) in [(op.k(), "'k'"), (op.p(), "'p'"), (op.temp(), "'temp'")] {
        has_shape(operand, &[rows], role)?;
    }
    holds_integers(op.k(), "'k'")?;
    Ok(op.input_indices().ty().with_shape([rows]))
}
