//! Writes to key-value caches, in place. A token whose place is out of range is dropped.

use ttir_dialect::ops::{FillCache, PagedFillCache, PagedUpdateCache, UpdateCache};
use ttir_ir::{OpError, TensorRef, ensure};

use crate::formulas::cache::{pages_of, write_pages};
use crate::{Draw, Expr, Graph, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(fill_cache).exact();
    table.define(update_cache).exact().indexes("update_index", |op| size(op.cache(), 2));
    table
        .define(paged_update_cache)
        .exact()
        .draws("update_index", |op| {
            Draw::Distinct(
                size(op.cache(), 2).saturating_mul(op.page_table().map_or(1, |table| size(table, 1))),
            )
        })
        .draws("page_table", |op| Draw::Distinct(size(op.cache(), 0)));
    table
        .define(paged_fill_cache)
        .exact()
        .draws("page_table", |op| Draw::Distinct(size(op.cache(), 0)))
        .draws("batch_idx_tensor", |op| Draw::Distinct(size(op.page_table(), 0)));
}

fn fill_cache<'g>(g: &'g Graph, op: FillCache<'_>) -> Expr<'g> {
    let tokens = as_cached(g, op.input());
    g.target(op.cache()).write(&[op.batch_offset() as usize, 0, 0, 0], tokens)
}

fn update_cache<'g>(g: &'g Graph, op: UpdateCache<'_>) -> Expr<'g> {
    let tokens = as_cached(g, op.input()).transpose(0, 2);
    let positions = per_user(g.operand(op.update_index()));
    g.target(op.cache()).scatter(&[op.batch_offset() as usize, 0, 0, 0], 2, positions, tokens, None)
}

fn paged_update_cache<'g>(g: &'g Graph, op: PagedUpdateCache<'_>) -> Result<Expr<'g>, OpError> {
    let (users, heads) = (size(op.input(), 1), size(op.cache(), 1));
    let room =
        op.page_table().map_or(if op.share_cache() { users } else { size(op.cache(), 0) }, |it| size(it, 0));
    ensure!(
        users <= room && heads <= size(op.input(), 2),
        "its input does not fit the cache's users and heads"
    );
    let tokens = as_cached(g, op.input()).slice(2, 0..size(op.cache(), 1)).move_dim(0, 2);
    let positions = per_user(g.operand(op.update_index()));
    Ok(match op.page_table() {
        Some(table) => {
            let pages = g.operand(table).slice(0, 0..tokens.dim(0));
            write_pages(g.target(op.cache()), pages, positions, tokens)
        }
        None if op.share_cache() => {
            g.target(op.cache()).scatter(&[0; 4], 2, positions.transpose(0, 2), tokens.transpose(0, 2), None)
        }
        None => g.target(op.cache()).scatter(&[0; 4], 2, positions, tokens, None),
    })
}

fn paged_fill_cache<'g>(g: &'g Graph, op: PagedFillCache<'_>) -> Expr<'g> {
    let (tokens, table) = (as_cached(g, op.input()), g.operand(op.page_table()));
    let pages = match op.batch_idx_tensor().map(|users| g.operand(users)) {
        Some(users) => pages_of(table, users),
        None => table.slice(0, 0..1),
    };
    write_pages(g.target(op.cache()), pages, g.positions(&[1, 1, tokens.dim(2), 1]), tokens)
}

/// The input in the cache's element type, so that a write need not widen the whole cache.
fn as_cached<'g>(g: &'g Graph, input: TensorRef<'_>) -> Expr<'g> {
    g.operand(input).cast(g.result_dtype(0))
}

fn per_user(positions: Expr<'_>) -> Expr<'_> {
    positions.reshape(&[positions.count(), 1, 1, 1])
}

pub(in crate::semantics) fn size(tensor: TensorRef<'_>, dim: usize) -> usize {
    tensor.ty().dim(dim) as usize
}
