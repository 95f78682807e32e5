//! Writes to key-value caches, in place. A token whose place is out of range is dropped.

use super::indexing::{NOWHERE, lies_below};
use crate::{Expr, Scalar};

/// Writes `tokens`, `[users, heads, length, width]`, at `positions`, which broadcast against them.
/// `pages` lists the blocks of each user.
pub(crate) fn write_pages<'g>(
    cache: Expr<'g>,
    pages: Expr<'g>,
    positions: Expr<'g>,
    tokens: Expr<'g>,
) -> Expr<'g> {
    let (g, positions) = (tokens.graph(), positions.cast(Scalar::I64));
    let shape @ [blocks, heads, block_size, width] = [0, 1, 2, 3].map(|dim| cache.dim(dim));
    if shape.contains(&0) {
        return cache;
    }
    let block = pages.unsqueeze(1).unsqueeze(3).gather(2, positions / block_size).cast(Scalar::I64);
    let is_mapped =
        lies_below(positions, pages.dim(1).saturating_mul(block_size)) & lies_below(block, blocks);
    let row = (block * heads + g.positions(&[heads, 1, 1])) * block_size + positions % block_size;
    let rows = is_mapped.select(row, NOWHERE).flatten(0..3);
    let table = cache.reshape_in_place(&[blocks * heads * block_size, width]);
    table.scatter(&[0, 0], 0, rows, tokens.flatten(0..3), None).reshape_in_place(&shape)
}

/// The rows of a page table that `users` name. A user who has none has no blocks.
pub(crate) fn pages_of<'g>(table: Expr<'g>, users: Expr<'g>) -> Expr<'g> {
    lies_below(users, table.dim(0)).unsqueeze(1).select(table.take(0, users), NOWHERE)
}
