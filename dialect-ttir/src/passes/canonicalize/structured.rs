//! Products, lookups, reductions, pools, shardings and cache updates that have a plainer form.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef, TensorRef};

use crate::Mesh;
use crate::kinds::{I32OrArray, ShardType};
use crate::ops::*;
use crate::passes::support::*;
use crate::prelude::*;

pub(super) fn folds() -> Patterns {
    Patterns::new().add(drop_idle_pool).add(drop_idle_topk).add(drop_idle_shard)
}

pub(super) fn rewrites() -> Patterns {
    Patterns::new()
        .add(linear_to_matmul)
        .add(unmerge_matmul_batch)
        .add(unwrap_embedding)
        .add(product_of_truths_to_min)
        .add(update_cache_to_paged)
}

/// A pool whose windows are the single pixels = x
fn drop_idle_pool(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let is_all =
        |name, amount| op.read::<I32OrArray>(name).is_some_and(|list| list.iter().all(|&it| it == amount));
    let is_pool = op.is::<AvgPool2d<'_>>() || op.is::<MaxPool2d<'_>>();
    let is_idle = is_pool
        && is_all("padding", 0)
        && ["kernel", "stride", "dilation"].iter().all(|name| is_all(name, 1));
    is_idle.then(|| op.operand(0).id())
}

/// topk(x) = (x, 0), along a dimension of size 1
fn drop_idle_topk(op: Topk<'_>) -> Option<impl Edit + use<>> {
    let (input, indices) = (op.input_tensor(), op.result_type(1).clone());
    let (x, size) = (input.id(), input.shape()[input.ty().axis(op.dim())?]);
    (size == 1).then_some(move |b: &mut Rewriter<'_>| Ok((x, filled(b, &indices, 0.0)?)))
}

/// mesh_shard(x) = x, on a single device. Along an axis that cuts nothing, a larger mesh copies from its first.
fn drop_idle_shard(op: MeshShard<'_>) -> Option<impl Edit + use<>> {
    let is_one_part =
        op.shard_type() == ShardType::Devices && op.shard_shape().iter().all(|&parts| parts == 1);
    let is_alone = match Mesh::declared_for(*op).ok()? {
        Some(mesh) => mesh.device_count() == 1,
        None => !op.shard_dims().contains(&-1),
    };
    (is_one_part && is_alone).then(|| op.input().id())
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

/// reshape(embedding(reshape(i), w)) = embedding(i, w), where the reshapes add a dimension and drop it again
fn unwrap_embedding(outer: Reshape<'_>) -> Option<impl Edit + use<>> {
    let lookup: Embedding<'_> = outer.input().producer().filter(|_| outer.input().has_one_use())?;
    let indices = before_reshape(lookup.input())?;
    let restores =
        outer.result_type(0).shape().split_last() == Some((outer.input().shape().last()?, indices.shape()));
    (restores && indices.ty().rank() < lookup.input().ty().rank() && keeps_element(*outer)).then_some(())?;
    let (operands, ty, lookup) =
        ([indices.id(), lookup.weight().id()], outer.result(0).type_id(), lookup.id());
    Some(move |b: &mut Rewriter<'_>| copy_op(b, lookup, &operands, ty))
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
