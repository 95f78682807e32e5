//! Ops that move, repeat or join elements.

use ttir_dialect::ops::{
    Broadcast, Concat, Pad, Permute, Rearrange, Repeat, RepeatInterleave, Reshape, Reverse, Squeeze,
    Transpose, Unsqueeze,
};
use ttir_ir::{OpError, ensure};

use crate::SemanticsTable;
use crate::formulas::*;

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Reshape>(RESHAPE);
    table.bind::<Squeeze>(RESHAPE);
    table.bind::<Unsqueeze>(RESHAPE);
    table.bind::<Broadcast>(BROADCAST);
    table.bind_with::<Transpose, _>(PERMUTE, swapped);
    table.bind_with::<Permute, _>(PERMUTE, |op| op.order());
    table.bind_with::<Rearrange, _>(PERMUTE, |op| Ok(op.groups()?.concat()));
    table.bind_with::<Reverse, _>(REVERSE, |op| Ok(op.dimensions().to_vec()));
    table.bind_with::<Repeat, _>(TILE, |op| Ok(op.repeat_dimensions().to_vec()));
    table.bind_with::<RepeatInterleave, _>(REPEAT_EACH, |op| Ok((op.dim(), op.repeats() as usize)));
    table.bind_with::<Concat, _>(CONCAT, |op| Ok(op.dim()));
    table.bind_with::<Pad, _>(PAD, |op| Ok((op.amounts(), op.value())));
}

fn swapped(op: Transpose<'_>) -> Result<Vec<usize>, OpError> {
    let rank = op.input().ty().rank();
    ensure!(rank > 0, "a scalar has no dimensions to swap");
    let [a, b] = [op.dim0(), op.dim1()].map(|dim| dim.rem_euclid(rank as i64) as usize);
    let mut order: Vec<_> = (0..rank).collect();
    order.swap(a, b);
    Ok(order)
}
