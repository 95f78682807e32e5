//! The ops around attention that split, join and rotate heads.

use ttir_dialect::shapes::{broadcasts_to, dims_of, has_shape, holds_integers, like_input, product};
use ttir_ir::{OpError, TensorRef, TensorType, bail, ensure, ops};

use crate::kinds::*;
use crate::tiles::has_shape_or_is_padded;

ops! {
    /// Builders of ops that split, join and rotate the heads of an attention.
    pub trait HeadOps in "ttnn" on crate::Ttnn;

    /// Rearranges `[batch, heads, positions, width]` to `[batch, positions, heads * width]`.
    ConcatenateHeads = concatenate_heads(input) {} [PURE] => like("ttir.concatenate_heads");

    /// Rearranges `[batch, heads, positions, width]` to `[batch, 1, positions, heads * width]`.
    NlpConcatHeads = nlp_concat_heads(input) {} [PURE] => shape(concatenated);

    /// Rearranges the first `num_heads` heads of `[1, users, heads, width]` to `[1, 1, users, num_heads * width]`.
    /// The result may be padded to 32 users.
    NlpConcatHeadsDecode = nlp_concat_heads_decode(input) { num_heads: Ui32 } [PURE]
        => suggest(concatenated_step), check(may_pad_its_users);

    /// Cuts `[batch, positions, all heads * width]` into query, key and value heads, each `[batch, heads,
    /// positions, width]`. `kv_input_tensor`, if given, holds the last two. `transpose_key` swaps the key's last
    /// two dimensions.
    SplitQueryKeyValueAndSplitHeads = split_query_key_value_and_split_heads(
        input_tensor, kv_input_tensor: optional,
    ) -> (query, key, value) { num_heads: Ui32, num_kv_heads: Option<Ui32>, transpose_key: Bool } [PURE]
        => like("ttir.split_query_key_value_and_split_heads");

    /// Cuts `[1, 1, users, all heads * width]` into query, key and value heads, each `[1, users, heads, width]`.
    /// With `batch_offset` it takes `slice_size` users from there on.
    NlpCreateQkvHeadsDecode = nlp_create_qkv_heads_decode(input, batch_offset: optional) -> (query, key, value) {
        num_heads: Ui32, num_kv_heads: Option<Ui32>, overlap_qk_coregrid: Option<Bool>, slice_size: Option<Ui32>,
    } [PURE] => shape(split_step);

    /// `x * cos + rotated * sin`, where `rotated` is the second half of each row, negated, and then the first. With
    /// `token_index` all rows use that row of the two caches.
    RotaryEmbedding = rotary_embedding(input, cos_cache, sin_cache) {
        token_index: Option<Ui32>, compute_config: Option<ComputeConfig>,
    } [PURE] => suggest(like_input), check(rotates_halves);

    /// `x * cos + rotated * sin`, where `rotated` is each run of 32 columns times `trans_mat`.
    RotaryEmbeddingLlama = rotary_embedding_llama(input, cos_cache, sin_cache, trans_mat) {
        is_decode_mode: Bool = false, compute_config: Option<ComputeConfig>,
    } [PURE] => shape(like_input), check(rotates_by_matrix);
}

fn concatenated(op: NlpConcatHeads<'_>) -> Result<TensorType, OpError> {
    let [batch, heads, positions, width] = dims_of(op.input().ty(), "its input")?;
    Ok(op.input().ty().with_shape([batch, 1, positions, product([heads, width])?]))
}

fn concatenated_step(op: NlpConcatHeadsDecode<'_>) -> Result<TensorType, OpError> {
    let ([steps, users, heads, width], kept) = (dims_of(op.input().ty(), "its input")?, op.num_heads());
    ensure!(kept <= heads, "cannot take {kept} heads of {heads}");
    Ok(op.input().ty().with_shape([steps, 1, users, product([kept, width])?]))
}

fn may_pad_its_users(op: NlpConcatHeadsDecode<'_>) -> Result<(), OpError> {
    has_shape_or_is_padded(op.result_type(0), &concatenated_step(op)?, 2)
}

fn split_step(op: NlpCreateQkvHeadsDecode<'_>) -> Result<[TensorType; 3], OpError> {
    let (heads, key_heads) = (op.num_heads(), op.num_kv_heads().unwrap_or(op.num_heads()));
    ensure!(heads > 0 && key_heads > 0, "needs at least one head of each kind");
    let ([_, _, users, columns], all_heads) = (dims_of(op.input().ty(), "its input")?, heads + 2 * key_heads);
    has_shape(op.input(), &[1, 1, users, columns], "its input")?;
    ensure!(columns % all_heads == 0, "cannot cut {columns} columns into {all_heads} heads");
    ensure!(
        op.batch_offset().is_some() == op.slice_size().is_some(),
        "needs both 'batch_offset' and 'slice_size', or neither"
    );
    if let Some(offset) = op.batch_offset() {
        holds_integers(offset, "'batch_offset'")?;
        ensure!(offset.ty().element_count() == Some(1), "needs one 'batch_offset', but has {}", offset.ty());
    }
    let taken = op.slice_size().unwrap_or(users);
    ensure!(taken <= users, "cannot take {taken} users of {users}");
    Ok([heads, key_heads, key_heads]
        .map(|heads| op.input().ty().with_shape([1, taken, heads, columns / all_heads])))
}

/// The number of rows that the two caches have for `input`. They may have more than it needs.
fn angle_rows(input: TensorRef<'_>, [cos, sin]: [TensorRef<'_>; 2]) -> Result<i64, OpError> {
    let [batch, heads, _, width] = dims_of(input.ty(), "its input")?;
    let [_, _, rows, _] = dims_of(cos.ty(), "'cos_cache'")?;
    let wanted = [batch, heads, rows, width];
    let fits = broadcasts_to(cos.shape(), &wanted) && cos.ty().dim(3) == width;
    ensure!(fits, "needs whole rows that broadcast to {wanted:?} for 'cos_cache', but has {}", cos.ty());
    has_shape(sin, cos.shape(), "'sin_cache'").map(|()| rows)
}

fn covers_positions(rows: i64, input: TensorRef<'_>) -> Result<(), OpError> {
    let positions = input.ty().dim(2);
    ensure!(rows == 1 || rows >= positions, "has {positions} positions, but caches of {rows} rows");
    Ok(())
}

fn rotates_halves(op: RotaryEmbedding<'_>) -> Result<(), OpError> {
    let (rows, input) = (angle_rows(op.input(), [op.cos_cache(), op.sin_cache()])?, op.input().ty());
    ensure!(input.dim(3) % 2 == 0, "cannot halve rows of {}", input.dim(3));
    match op.token_index() {
        Some(token) if token >= rows => bail!("names token {token}, but has caches of {rows} rows"),
        Some(_) => {}
        None => covers_positions(rows, op.input())?,
    }
    has_shape_or_is_padded(op.result_type(0), input, 2)
}

fn rotates_by_matrix(op: RotaryEmbeddingLlama<'_>) -> Result<(), OpError> {
    let rows = angle_rows(op.input(), [op.cos_cache(), op.sin_cache()])?;
    covers_positions(rows, op.input())?;
    // A decoder has a copy of the matrix for each user, one below the other.
    let (matrix, width) = (op.trans_mat().ty(), op.input().ty().dim(3));
    let [outer, inner, matrix_rows, run] = dims_of(matrix, "'trans_mat'")?;
    let fits = outer > 0 && inner > 0 && run > 0 && matrix_rows >= run && width % run == 0;
    ensure!(fits, "needs a square matrix whose side divides {width} for 'trans_mat', but has {matrix}");
    Ok(())
}
