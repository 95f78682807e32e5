//! Writes to key-value caches. Each op changes its first operand in place, and has no result.

use ttir_dialect::shapes::{dims_of, has_shape, holds_integers};
use ttir_ir::{OpError, TensorRef, ensure, ops};

use crate::kinds::*;

ops! {
    /// Builders of cache writes.
    pub trait CacheOps in "ttnn" on crate::Ttnn;

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of the users from `batch_offset` on,
    /// in place.
    FillCache = fill_cache(cache: written, input) -> () { batch_offset: I32 } [WRITES_MEMORY | CACHE]
        => like("ttir.fill_cache");

    /// Writes a token for each user at the position `update_index`, in place. `input` is `[1, heads, users,
    /// width]`, and the cache is `[users, heads, positions, width]`.
    UpdateCache = update_cache(cache: written, input, update_index) -> () { batch_offset: I32 }
        [WRITES_MEMORY | CACHE] => like("ttir.update_cache");

    /// Writes a token for each user at its position in `update_index`, in place. `input` is `[1, users, heads,
    /// width]`, and each row of `page_table` lists a user's blocks of the cache.
    PagedUpdateCache = paged_update_cache(cache: written, input, update_index, page_table: optional) -> () {
        share_cache: Bool = false,
    } [WRITES_MEMORY | CACHE] => check(has_a_position_per_user);

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of a paged cache, in place.
    /// `batch_idx_tensor` gives each user's row of `page_table`.
    PagedFillCache = paged_fill_cache(cache: written, input, page_table, batch_idx_tensor: optional) -> () {}
        [WRITES_MEMORY | CACHE] => check(has_a_row_per_user);
}

/// The shape of `input`. Whether the pages have room for it depends on the values of the table.
fn paged_input(
    cache: TensorRef<'_>,
    input: TensorRef<'_>,
    table: Option<TensorRef<'_>>,
) -> Result<[i64; 4], OpError> {
    let ([.., cached], sizes @ [.., width]) =
        (dims_of::<4>(cache.ty(), "its cache")?, dims_of::<4>(input.ty(), "its input")?);
    ensure!(width == cached, "cannot write rows of {width} to a cache with rows of {cached}");
    if let Some(table) = table {
        dims_of::<2>(table.ty(), "its page table")?;
        holds_integers(table, "its page table")?;
    }
    Ok(sizes)
}

fn one_per_user(list: TensorRef<'_>, users: i64, role: &str) -> Result<(), OpError> {
    has_shape(list, &[users], role).and_then(|()| holds_integers(list, role))
}

fn has_a_position_per_user(op: PagedUpdateCache<'_>) -> Result<(), OpError> {
    let [steps, users, ..] = paged_input(op.cache(), op.input(), op.page_table())?;
    ensure!(steps == 1, "needs size 1 in dimension 0 of its input, but has {}", op.input().ty());
    one_per_user(op.update_index(), users, "its positions")
}

fn has_a_row_per_user(op: PagedFillCache<'_>) -> Result<(), OpError> {
    let [users, heads, ..] = paged_input(op.cache(), op.input(), Some(op.page_table()))?;
    let cached = op.cache().ty().dim(1);
    ensure!(heads == cached, "cannot write {heads} heads to a cache with {cached}");
    match op.batch_idx_tensor() {
        Some(rows) => one_per_user(rows, users, "'batch_idx_tensor'"),
        None => {
            ensure!(users == 1, "needs 'batch_idx_tensor' for an input of {users} users");
            Ok(())
        }
    }
}
