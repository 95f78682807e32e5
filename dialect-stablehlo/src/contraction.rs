//! The dimensions of a sum of products.

use ttir_ir::{Dims, OpError, ensure};

use crate::kinds::DotDimensions;
use crate::shapes::{distinct_axes, ensure_len, show, sizes_agree, without};

/// The shape of a product: the batching dimensions, the others of `lhs`, and the others of `rhs` but for
/// `rhs_groups`. The numbers of constraints are those of `dot_general`.
pub(crate) fn product_shape(
    lhs: &[i64],
    rhs: &[i64],
    dims: &DotDimensions,
    rhs_groups: &[i64],
) -> Result<Dims, OpError> {
    let lhs_lists: [(_, &[i64]); 2] = [
        ("lhs_batching_dimensions", &dims.lhs_batching_dimensions),
        ("lhs_contracting_dimensions", &dims.lhs_contracting_dimensions),
    ];
    let rhs_lists: [(_, &[i64]); 3] = [
        ("rhs_batching_dimensions", &dims.rhs_batching_dimensions),
        ("rhs_contracting_dimensions", &dims.rhs_contracting_dimensions),
        ("rhs_group_dimensions", rhs_groups),
    ];
    lhs_lists
        .iter()
        .zip(rhs_lists)
        .try_for_each(|(left, right)| ensure_len(right.0, right.1.len(), left.1.len()))?; // C1, C2
    let lhs_used = distinct_axes(&lhs_lists, lhs.len())?; // C3, C5, C6
    let rhs_used = distinct_axes(&rhs_lists, rhs.len())?; // C4, C7, C8
    let mut shape = Dims::new();
    for (&left, &right) in lhs_used.iter().zip(&rhs_used) {
        let agree = sizes_agree(lhs[left], rhs[right]); // C9, C10
        ensure!(agree, "pairs dimension {left} of {} with dimension {right} of {}", show(lhs), show(rhs));
        shape.push(lhs[left].max(rhs[right]));
    }
    shape.truncate(dims.lhs_batching_dimensions.len());
    shape.extend(without(lhs, &lhs_used).into_iter().chain(without(rhs, &rhs_used))); // C12
    Ok(shape)
}

/// Checks that there is at most one precision for each of two operands.
pub(crate) fn check_precisions<P>(precisions: Option<Vec<P>>) -> Result<(), OpError> {
    let count = precisions.map_or(0, |all| all.len());
    ensure!(count <= 2, "needs at most 2 precisions, but has {count}");
    Ok(())
}
