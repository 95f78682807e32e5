//! Permutations as `permute` reads them: result dimension `i` is input dimension `order[i]`.

use ttir_ir::Dims;

/// The order that moves nothing.
pub(crate) fn identity(rank: usize) -> Dims {
    (0..rank as i64).collect()
}

/// Whether `order` moves nothing.
pub(crate) fn is_identity(order: &[i64]) -> bool {
    order.iter().copied().eq(0..order.len() as i64)
}

/// The order that swaps two dimensions.
pub(crate) fn swapping(rank: usize, first: usize, second: usize) -> Dims {
    let mut order = identity(rank);
    order.swap(first, second);
    order
}

/// `items`, such as a shape, permuted by `order`.
pub(crate) fn apply(items: &[i64], order: &[i64]) -> Dims {
    order.iter().map(|&dim| items[dim as usize]).collect()
}

/// The one order that does `first` and then `second`.
pub(crate) fn compose(first: &[i64], second: &[i64]) -> Dims {
    apply(first, second)
}

/// The order that undoes `order`. Its item `d` is where input dimension `d` goes.
pub(crate) fn inverse(order: &[i64]) -> Dims {
    let mut inverse = Dims::from_elem(0, order.len());
    order.iter().zip(0..).for_each(|(&dim, position)| inverse[dim as usize] = position);
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_compose_and_invert() {
        let (rotation, swap) = ([1, 2, 0], swapping(3, 0, 1));
        assert_eq!(apply(&[10, 20, 30], &compose(&rotation, &swap))[..], [30, 20, 10]);
        assert_eq!(inverse(&rotation)[..], [2, 0, 1]);
        assert!(is_identity(&compose(&swap, &swap)) && !is_identity(&rotation));
    }
}
