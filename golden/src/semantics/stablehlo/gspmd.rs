//! GSPMD's shardings, which are strings such as `{devices=[2,1,4]<=[8] last_tile_dim_replicate}`.

use ttir_ir::{OpError, OpRef, ValueRef, ensure, op_error};
use ttir_stablehlo::ops::CustomCall;

use super::grid::each_device_once;
use crate::formulas::collective::WrongMesh;
use crate::formulas::tiling::Axis;
use crate::semantics::mesh::{on_mesh, wrong_mesh};
use crate::{Expr, Graph, Shards, Tiling};

pub(super) const ATTRIBUTE: &str = "mhlo.sharding";

/// The sharding with which the op that gives `value` marks it.
pub(super) fn mark_of<'m>(value: ValueRef<'m>) -> Option<&'m str> {
    value.context().as_string(value.defining_op()?.attr(ATTRIBUTE)?)
}

pub(super) fn full_to_shard<'g>(g: &'g Graph, op: CustomCall<'_>) -> Result<Shards<'g>, OpError> {
    let (shards, tiling) = tiled(g, *op, |op| op.operand(0))?;
    on_mesh(g, *op, tiling.cut(&shards))
}

pub(super) fn shard_to_full<'g>(g: &'g Graph, op: CustomCall<'_>) -> Result<Shards<'g>, OpError> {
    let (shards, tiling) = tiled(g, *op, |op| op.result(0))?;
    on_mesh(g, *op, tiling.join(&shards))
}

/// The operand on each device, and the tiling of the `whole` side of the op.
fn tiled<'g>(
    g: &'g Graph,
    op: OpRef<'_>,
    whole: fn(OpRef<'_>) -> ValueRef<'_>,
) -> Result<(Vec<Expr<'g>>, Tiling), OpError> {
    ensure!((op.operands().len(), op.results().len()) == (1, 1), "it needs one operand and one result");
    let text =
        mark_of(whole(op)).ok_or_else(|| op_error!("no '{ATTRIBUTE}' says how its whole tensor is cut"))?;
    let shards = g.shards(op.operands().tensors().at(0));
    let tiling = parse(text, shards[0].rank(), shards.len())
        .map_err(|why| wrong_mesh(g, op, WrongMesh(why.to_string())))?;
    Ok((shards, tiling))
}

/// The tiling that `text` gives a tensor of `rank`.
pub(super) fn parse(text: &str, rank: usize, devices: usize) -> Result<Tiling, OpError> {
    let malformed =
        || op_error!("its sharding {text:?} does not fit a tensor of rank {rank} on {devices} devices");
    let inner = text.trim().strip_prefix('{').ok_or_else(malformed)?.trim_start();
    if inner.starts_with("replicated") || inner.starts_with("maximal") {
        return Ok(Tiling::replicated(rank, devices));
    }
    let (sizes, rest) =
        list(inner, "devices=[", ']').filter(|(sizes, _)| product(sizes) == devices).ok_or_else(malformed)?;
    let order = match list(rest, "<=[", ']') {
        Some((shape, rest)) => transposed(&shape, list(rest, "T(", ')').map(|(order, _)| order), devices),
        None => numbers(rest.split([' ', '}']).next().unwrap_or_default()),
    };
    let order: Vec<_> = order.ok_or_else(malformed)?.into_iter().map(|id| id as i64).collect();
    let roles: Vec<_> = match rest.split_once("last_tile_dims={") {
        Some((_, roles)) => roles.split('}').next().unwrap_or_default().split(',').map(str::trim).collect(),
        None => vec!["replicated"; rest.contains("last_tile_dim_replicate").into()],
    };
    if sizes.len() != rank + roles.len() {
        return Err(malformed());
    }
    let axes = Axis::all(&sizes);
    let manual: Vec<_> =
        axes[rank..].iter().zip(roles).filter(|(_, role)| *role == "manual").map(|(&axis, _)| axis).collect();
    let dims: Vec<_> = axes[..rank].iter().map(|&axis| vec![axis]).collect();
    Tiling::new(&each_device_once(&order, devices)?, &dims, &manual).map_err(OpError::new)
}

/// The number of devices over which `text` cuts a tensor, if it does.
pub(super) fn device_count(text: &str) -> Option<usize> {
    list(text.trim(), "{devices=[", ']').map(|(sizes, _)| product(&sizes))
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

fn product(sizes: &[usize]) -> usize {
    sizes.iter().copied().fold(1, usize::saturating_mul)
}

/// The numbers between `open`, with which `text` starts, and `close`, and the text after them.
fn list<'t>(text: &'t str, open: &str, close: char) -> Option<(Vec<usize>, &'t str)> {
    let (items, rest) = text.strip_prefix(open)?.split_once(close)?;
    Some((numbers(items)?, rest))
}

/// The numbers of all `devices`, given `shape` and then read with the dimensions in `order`.
fn transposed(shape: &[usize], order: Option<Vec<usize>>, devices: usize) -> Option<Vec<usize>> {
    let order = order.unwrap_or_else(|| (0..shape.len()).collect());
    let is_valid = product(shape) == devices
        && order.len() == shape.len()
        && (0..shape.len()).all(|dim| order.contains(&dim));
    let axes = is_valid.then(|| Axis::all(shape))?;
    let read: Vec<_> = order.into_iter().map(|dim| axes[dim]).collect();
    let mut ids: Vec<_> = (0..devices).collect();
    ids.sort_by_key(|&id| Axis::number(&read, id));
    Some(ids)
}
