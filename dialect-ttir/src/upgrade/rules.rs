//! Which ops are older forms, and the short rules that rewrite them.

use ttir_ir::{AttrValue, Dims, OPERAND_SEGMENT_SIZES, OpError, OpRef, Traits, ValueId, ensure};

use super::attributes::any_attr;
use super::dims::sorting_order;
use super::old_op::{OldOp, Rule};
use super::{destinations, indexing, renames, windows};
use crate::kinds::{ReduceType, ShardType};
use crate::ops::TensorEmpty;
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::forward_axes;

/// The rule that rewrites `op`, unless it is of today's form or of no known one.
pub(super) fn rule_for(op: OpRef<'_>) -> Option<Rule> {
    let has = |name| any_attr(op, name).is_some();
    let is_unknown = op.def().is_none();
    if op.is::<TensorEmpty<'_>>() && op.operands().is_empty() {
        return Some(|op| op.rebuild_as("ttir.empty"));
    }
    Some(match op.name().strip_prefix("ttir.")? {
        "gather" if has("slice_sizes") && !has("dim") => indexing::gather,
        "scatter" if has("scatter_dims_to_operand_dims") && !has("dim") => indexing::scatter,
        "scatter" | "scatter_in_dim" if has("dim") && !has("scatter_reduce_type") => overwriting_scatter,
        "convolution" if is_unknown => windows::convolution,
        "pooling" if is_unknown => windows::pooling,
        "batch_norm" if is_unknown => batch_norm,
        "broadcast" if has("dimension") && !has("broadcast_dimensions") => broadcast_in_dim,
        "mesh_shard" if is_presharded(op) => presharded,
        "sparse_matmul" if op.attr("nnz").and_then(|nnz| op.context().as_int(nnz)) == Some(0) => uncounted,
        "scaled_dot_product_attention" if !has(OPERAND_SEGMENT_SIZES) => same_op,
        _ if op.has(Traits::CACHE) && op.results().len() == 1 => cache_write,
        _ if renames::current_name(op).is_some() || renames::old_attributes(op).next().is_some() => same_op,
        _ if !is_unknown && destinations::count(op) > 0 => same_op,
        _ => return None,
    })
}

/// The op as it is written today, with no change of meaning.
fn same_op(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    ensure!(
        op.take("original_height").is_none(),
        "its input has been flattened; use a dump from before that"
    );
    rename_attributes(op)?;
    let name = renames::current_name(op.op()).unwrap_or(op.op().name()).to_owned();
    op.rebuild_as(&name).or_else(|why| scalar_in_vector(op, &name).ok_or(why))
}

/// Front ends gave `tensor<1xT>` to results that have rank 0 today, such as that of a whole `sum`.
fn scalar_in_vector(op: &mut OldOp<'_>, name: &str) -> Option<Vec<ValueId>> {
    let vector =
        op.result_type().ok().filter(|ty| ty.shape() == [1] && any_attr(op.op(), "keep_dim").is_some())?;
    let scalar = op.build_as(name, Options::new().output(vector.with_shape([]))).ok()?;
    Some(vec![op.reshape(scalar[0], &[1]).ok()?])
}

fn overwriting_scatter(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    op.set("scatter_reduce_type", ReduceType::Invalid);
    same_op(op)
}

/// An `nnz` of 0 said that the count is not known.
fn uncounted(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    op.take("nnz");
    same_op(op)
}

fn batch_norm(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let is_inference = op.take("training").is_none_or(|training| training == AttrValue::Bool(false));
    ensure!(
        is_inference,
        "training needs a momentum and two more results today, as 'ttir.batch_norm_training'"
    );
    same_op(op)
}

/// `dimension` said which dimension of the result each one of the input becomes.
fn broadcast_in_dim(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let ([mut x], result, targets) = (op.exact_inputs()?, op.result_type()?, op.take_ints("dimension")?);
    let (input, mut shape) = (type_of(op, x)?, Dims::from_elem(1, result.rank()));
    // A scalar was a vector of one element, with a list of any length.
    if input.element_count() != Some(1) {
        ensure!(targets.len() == input.rank(), "it needs {} dimensions, but has {targets:?}", input.rank());
        for (target, &size) in forward_axes(&targets, result.rank())?.into_iter().zip(input.shape()) {
            shape[target] = size;
        }
        x = permute_by(op, x, &sorting_order(&targets))?;
    }
    let x = reshape_to(op, x, &shape)?;
    let factors: Dims =
        shape.iter().zip(result.shape()).map(|(from, &to)| if *from == to { 1 } else { to }).collect();
    Ok(vec![op.broadcast(x, &factors)?])
}

fn is_presharded(op: OpRef<'_>) -> bool {
    let kind = op.attr("shard_type").and_then(|attr| op.context().as_opaque(attr));
    matches!(kind, Some("#ttcore.shard_type<identity>" | "#ttcore.shard_type<manual>"))
}

/// The host cut or joined such a tensor, as the op's attributes describe. Today the op does so itself.
fn presharded(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let [x] = op.exact_inputs()?;
    let is_whole = type_of(op, x)?.shape() == op.result_type()?.shape();
    op.set("shard_type", if is_whole { ShardType::Replicate } else { ShardType::Devices });
    same_op(op)
}

/// The result was the cache itself, after the write.
fn cache_write(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let name = op.op().name().to_owned();
    op.build_as(&name, Options::new())?;
    Ok(op.inputs[..1].to_vec())
}

fn rename_attributes(op: &mut OldOp<'_>) -> Result<(), OpError> {
    for (new, old) in renames::old_attributes(op.op()).collect::<Vec<_>>() {
        let value = match old {
            [name] => op.take(name),
            parts => Some(parts.iter().map(|part| op.take_int(part)).collect::<Result<Dims, _>>()?.into()),
        };
        value.into_iter().for_each(|value| op.set(new, value));
    }
    Ok(())
}
