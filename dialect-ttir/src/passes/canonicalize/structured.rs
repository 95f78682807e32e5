//! Products, convolutions, lookups, reductions and cache updates that have a plainer form.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, TensorRef};

use crate::ops::*;
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::product;

pub(super) fn rewrites() -> Patterns {
    Patterns::new()
        .add(linear_to_matmul)
        .add(unmerge_matmul_batch)
        .add(pointwise_conv_to_product)
        .add(squeeze_embedding)
        .add(product_of_truths_to_min)
        .add(update_cache_to_paged)
}

/// linear(a, b) = matmul(a, b)
fn linear_to_matmul(op: Linear<'_>) -> Option<impl Edit + use<>> {
    let (left, right) = op.bias().is_none().then(|| (op.a().id(), op.b().id()))?;
    let like_old = attributes_of(*op).output(op.result_type(0));
    Some(move |b: &mut Rewriter<'_>| b.with(like_old).matmul(left, right))
}

/// reshape(matmul(reshape(a), reshape(b))) = matmul(a, b), where the reshapes merge the batch
/// dimensions that a and b share, and split them again
fn unmerge_matmul_batch(split: Reshape<'_>) -> Option<impl Edit + use<>> {
    fn parts(shape: &[i64]) -> Option<(&[i64], &[i64; 2])> {
        shape.split_last_chunk()
    }
    let matmul: Matmul<'_> = split.input().producer().filter(|_| split.input().has_one_use())?;
    let (batch, matrix) = parts(split.result_type(0).shape())?;
    let (merged, product) = parts(split.input().shape())?;
    let unmerged = |factor: TensorRef<'_>| {
        let (source, (own_batch, own_matrix)) = (before_reshape(factor)?, parts(factor.shape())?);
        (own_batch == merged && parts(source.shape())? == (batch, own_matrix)).then(|| source.id())
    };
    let (factors, ty, matmul) =
        ([unmerged(matmul.a())?, unmerged(matmul.b())?], split.result(0).type_id(), matmul.id());
    (matrix == product && batch.len() > merged.len() && keeps_element(*split))
        .then_some(move |b: &mut Rewriter<'_>| copy_op(b, matmul, &factors, ty))
}

/// conv3d(x, w, b) = linear(x as [voxels, channels], wᵀ, b), where each voxel is a window of its own
fn pointwise_conv_to_product(op: Conv3d<'_>) -> Option<impl Edit + use<>> {
    let sliding = (is_plain(*op) && keeps_element(*op) && op.groups() == 1).then(|| op.sliding().ok())??;
    let is_pointwise =
        sliding.slides.iter().all(|it| (it.kernel, it.stride, it.before, it.after) == (1, 1, 0, 0));
    let element = op.input().element();
    (is_pointwise && sliding.images.order.is_sorted() && (element.is_float() || element.is_int()))
        .then_some(())?;
    let (&inputs, voxels) = op.input().shape().split_last()?;
    let (voxels, outputs) = (product(voxels.iter().copied()).ok()?, op.weight().ty().dim(0));
    let (x, weight, bias) = (op.input().id(), op.weight().id(), op.bias().map(|bias| bias.id()));
    Some(move |b: &mut Rewriter<'_>| {
        let (x, weight) = (b.reshape(x, &[voxels, inputs])?, b.reshape(weight, &[outputs, inputs])?);
        let bias = bias.map(|bias| b.reshape(bias, &[outputs])).transpose()?;
        let mut transposing = b.with(Options::new().attr("transpose_b", true));
        let y =
            if bias.is_some() { transposing.linear(x, weight, bias) } else { transposing.matmul(x, weight) }?;
        as_result(b, y, 0)
    })
}

/// Between reshapes, an embedding needs no dimensions of size 1 in its indices.
fn squeeze_embedding(op: Embedding<'_>) -> Option<impl Edit + use<>> {
    let is_between_reshapes = before_reshape(op.input()).is_some()
        && op.result(0).users().take(MAX_LOOK_THROUGH).all(|user| user.is::<Reshape<'_>>());
    let mut squeezed: Dims = op.input().shape().iter().copied().filter(|&size| size != 1).collect();
    squeezed.resize(squeezed.len().max(1), 1);
    (is_between_reshapes && is_plain(*op) && squeezed.len() < op.input().ty().rank()).then_some(())?;
    let rows = squeezed.iter().chain(op.weight().shape().last()).copied().collect();
    let (indices, weight) = (op.input().id(), op.weight().id());
    Some(move |b: &mut Rewriter<'_>| {
        let indices = b.reshape(indices, &squeezed)?;
        let lookup = reshaped_root(b, &[indices, weight], &[rows])?;
        as_results(b, lookup)
    })
}

/// prod(x) = min(x), where x has elements and each is 0 or 1
fn product_of_truths_to_min(op: Prod<'_>) -> Option<impl Edit + use<>> {
    let (x, keeps_dims) = (op.input().id(), op.keep_dim());
    let like_old = attributes_of(*op);
    (keeps_element(*op) && op.input().ty().element_count()? > 0 && is_zero_or_one(*op.input()))
        .then_some(move |b: &mut Rewriter<'_>| b.with(like_old).min(x, keeps_dims))
}

/// update_cache(c, x, p) = paged_update_cache(c, x with users before heads, p for each user), from user 0 on
fn update_cache_to_paged(op: UpdateCache<'_>) -> Option<impl Edit + use<>> {
    (is_static(*op) && op.batch_offset() == 0).then_some(())?;
    let [cache, tokens, positions] = [op.cache(), op.input(), op.update_index()].map(|it| it.id());
    let (users, given) =
        (op.input().ty().dim(2), Dims::from_elem(op.update_index().ty().element_count()?, 1));
    Some(move |b: &mut Rewriter<'_>| {
        let tokens = b.permute(tokens, &[0, 2, 1, 3])?;
        let positions = reshape_to(b, positions, &given)?;
        let positions = broadcast_to(b, positions, &[users])?;
        b.paged_update_cache(cache, tokens, positions, None)?;
        b.erase_op(b.root())
    })
}
