//! Writes to key-value caches. Each op changes its first operand in place, and has no result.

use ttir_ir::{DYNAMIC, OpError, TensorRef, ensure, ops};

use crate::kinds::*;
use crate::shapes::dims_of;

ops! {
    /// Builders of cache writes.
    pub trait CacheOps in "ttir";

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of the users from
    /// `batch_offset` on. The cache is `[users, heads, positions, width]`, and is changed in place.
    FillCache = fill_cache(cache: written, input) -> () { batch_offset: I32 } [WRITES_MEMORY | CACHE]
        => check(fill_fits);

    /// Writes a token for each user from `batch_offset` on, in place. `input` is `[1, heads, users, width]`,
    /// and the cache is `[users, heads, positions, width]`.
    ///
    /// `update_index` holds one position for all users, or one for each. A token whose position is out of
    /// range is dropped.
    UpdateCache = update_cache(cache: written, input, update_index) -> () { batch_offset: I32 }
        [WRITES_MEMORY | CACHE] => check(update_fits);

    /// Writes a token for each user at its position in `update_index`, in place. `input` is
    /// `[1, users, heads, width]`, where heads beyond the cache's are ignored.
    ///
    /// The cache is `[blocks, heads, block size, width]`, and position `p` is row `p % block size` of block
    /// `page_table[user][p / block size]`. Without a page table each user has one block of its own, or all
    /// use block 0 if `share_cache` is set. A token whose position or block is out of range is dropped.
    PagedUpdateCache = paged_update_cache(cache: written, input, update_index, page_table: optional) -> () {
        share_cache: Bool = false,
    } [WRITES_MEMORY | CACHE] => check(paged_update_fits);

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of some users of a paged
    /// cache, in place. Pages are as for `paged_update_cache`.
    ///
    /// `batch_idx_tensor` gives each user's row of `page_table`. Without it there is one user, in row 0.
    PagedFillCache = paged_fill_cache(cache: written, input, page_table, batch_idx_tensor: optional) -> () {}
        [WRITES_MEMORY | CACHE] => check(paged_fill_fits), dynamic_shapes();
}

fn fill_fits(op: FillCache<'_>) -> Result<(), OpError> {
    let [cached_users, _, positions, _] = dims_of(op.cache().ty(), "its cache")?;
    let [users, heads, length, width] = dims_of(op.input().ty(), "its input")?;
    token_fits(op.cache(), heads, width)?;
    ensure!(length <= positions, "cannot write {length} positions to a cache of {positions}");
    users_fit(op.batch_offset(), users, cached_users)
}

fn update_fits(op: UpdateCache<'_>) -> Result<(), OpError> {
    let [cached_users, ..] = dims_of::<4>(op.cache().ty(), "its cache")?;
    let [heads, users, width] = single_step(op.input())?;
    token_fits(op.cache(), heads, width)?;
    let positions = op.update_index().ty();
    let fits = positions.element_count().is_some_and(|count| count == 1 || count == users);
    ensure!(fits, "needs one position, or one for each of {users} users, but has {positions}");
    users_fit(op.batch_offset(), users, cached_users)
}

fn paged_update_fits(op: PagedUpdateCache<'_>) -> Result<(), OpError> {
    let [blocks, cached_heads, ..] = dims_of::<4>(op.cache().ty(), "its cache")?;
    let [users, heads, width] = single_step(op.input())?;
    token_fits(op.cache(), heads.min(cached_heads), width)?;
    one_per_user(op.update_index(), users, "its positions")?;
    match op.page_table() {
        Some(table) => pages_per_user(table, users).map(drop),
        None => users_fit(0, if op.share_cache() { 1 } else { users }, blocks),
    }
}

fn paged_fill_fits(op: PagedFillCache<'_>) -> Result<(), OpError> {
    let [_, _, block_size, _] = dims_of(op.cache().ty(), "its cache")?;
    let [users, heads, length, width] = dims_of(op.input().ty(), "its input")?;
    if op.batch_idx_tensor().is_none() {
        ensure!(
            users == 1,
            "needs 'batch_idx_tensor' unless its input has one user, but has {}",
            op.input().ty()
        );
    }
    if op.operands().tensors().iter().any(|operand| operand.shape().contains(&DYNAMIC)) {
        return Ok(());
    }
    token_fits(op.cache(), heads, width)?;
    op.batch_idx_tensor().map_or(Ok(()), |rows| one_per_user(rows, users, "'batch_idx_tensor'"))?;
    let pages = pages_per_user(op.page_table(), users)?;
    ensure!(
        length <= pages.saturating_mul(block_size),
        "cannot write {length} positions to {pages} pages of {block_size}"
    );
    Ok(())
}

/// The last three sizes of an input that holds one token per user.
fn single_step(input: TensorRef<'_>) -> Result<[i64; 3], OpError> {
    let [steps, sizes @ ..] = dims_of::<4>(input.ty(), "its input")?;
    ensure!(steps == 1, "needs size 1 in dimension 0 of its input, but has {}", input.ty());
    Ok(sizes)
}

fn token_fits(cache: TensorRef<'_>, heads: i64, width: i64) -> Result<(), OpError> {
    let cached = (cache.ty().dim(1), cache.ty().dim(3));
    ensure!(
        (heads, width) == cached,
        "cannot write {heads} heads of {width} to a cache with {} of {}",
        cached.0,
        cached.1
    );
    Ok(())
}

fn users_fit(first: i64, users: i64, cached: i64) -> Result<(), OpError> {
    ensure!(
        first >= 0 && users <= cached - first,
        "cannot write {users} users from {first} on to a cache of {cached}"
    );
    Ok(())
}

fn one_per_user(list: TensorRef<'_>, users: i64, role: &str) -> Result<(), OpError> {
    let fits = list.shape() == [users] && list.element().is_int();
    ensure!(fits, "needs a vector of {users} integers for {role}, but has {}", list.ty());
    Ok(())
}

fn pages_per_user(table: TensorRef<'_>, users: i64) -> Result<i64, OpError> {
    let [rows, pages] = dims_of(table.ty(), "its page table")?;
    ensure!(table.element().is_int(), "needs integers for its page table, but has {}", table.ty());
    ensure!(
        rows >= users && pages > 0,
        "needs pages for {users} users, but its page table is {}",
        table.ty()
    );
    Ok(pages)
}
