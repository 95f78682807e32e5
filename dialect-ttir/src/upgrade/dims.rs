//! Lists of dimensions.

use ttir_ir::Dims;

/// The dimensions below `rank` that are not `excluded`.
pub(super) fn all_but(rank: usize, excluded: &[usize]) -> Vec<usize> {
    (0..rank).filter(|dim| !excluded.contains(dim)).collect()
}

/// The entries `dims` of `shape`.
pub(super) fn sizes(shape: &[i64], dims: &[usize]) -> Dims {
    dims.iter().map(|&dim| shape[dim]).collect()
}

/// `dims` as a permutation.
pub(super) fn order_from<'a>(dims: impl IntoIterator<Item = &'a usize>) -> Dims {
    dims.into_iter().map(|&dim| dim as i64).collect()
}

/// The permutation that sorts `keys`.
pub(super) fn sorting_order(keys: &[i64]) -> Dims {
    let mut order: Dims = (0..keys.len() as i64).collect();
    order.sort_by_key(|&index| keys[index as usize]);
    order
}
