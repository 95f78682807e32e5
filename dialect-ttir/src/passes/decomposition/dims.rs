//! Lists of dimensions.

use ttir_ir::{Dims, TensorType};

/// The order that lists each of `groups` of dimensions in turn.
pub(super) fn order_of(groups: &[&[usize]]) -> Dims {
    groups.concat().into_iter().map(|dim| dim as i64).collect()
}

/// The dimensions of `ty` that are not among `dims`, in ascending order.
pub(super) fn other_dims(ty: &TensorType, dims: &[usize]) -> Vec<usize> {
    (0..ty.rank()).filter(|dim| !dims.contains(dim)).collect()
}

/// The size of one dimension that merges `dims` of `ty`.
pub(super) fn merged_size(ty: &TensorType, dims: &[usize]) -> Option<i64> {
    crate::shapes::product(dims.iter().map(|&dim| ty.dim(dim))).ok()
}
