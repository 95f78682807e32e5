//! Writes to key-value caches. Each op changes its first operand in place, and has no result.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of cache writes.
    pub trait CacheOps in "ttnn" on crate::Ttnn;

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of the users from `batch_offset` on,
    /// in place.
    FillCache = fill_cache(cache: written, input) -> () { batch_offset: I32 } [WRITES_MEMORY | CACHE];

    /// Writes a token for each user at the position `update_index`, in place. `input` is `[1, heads, users,
    /// width]`, and the cache is `[users, heads, positions, width]`.
    UpdateCache = update_cache(cache: written, input, update_index) -> () { batch_offset: I32 }
        [WRITES_MEMORY | CACHE];

    /// Writes a token for each user at its position in `update_index`, in place. `input` is `[1, users, heads,
    /// width]`, and each row of `page_table` lists a user's blocks of the cache.
    PagedUpdateCache = paged_update_cache(cache: written, input, update_index, page_table: optional) -> () {
        share_cache: Bool = false,
    } [WRITES_MEMORY | CACHE];

    /// Writes `input`, `[users, heads, length, width]`, to the first positions of a paged cache, in place.
    /// `batch_idx_tensor` gives each user's row of `page_table`.
    PagedFillCache = paged_fill_cache(cache: written, input, page_table, batch_idx_tensor: optional) -> () {}
        [WRITES_MEMORY | CACHE];
}
