//! A sum of products as matrix products.

use crate::Expr;
use crate::lazy::count;

/// The sum, over all dimensions after the first `kept`, of the product of `factors`. Each has a dimension
/// for each of `ranges`, of that size or of size 1.
///
/// One factor at a time is joined with the partner that gives the smallest tensor.
pub(super) fn sum_of_products<'g>(mut factors: Vec<Expr<'g>>, ranges: &[usize], kept: usize) -> Expr<'g> {
    let varies = |factor: &Expr<'_>, dim: usize| factor.dim(dim) > 1;
    // Factors that no reduced index reaches scale the outcome, so that the others are read in place.
    let scales: Vec<_> =
        factors.extract_if(.., |factor| (kept..ranges.len()).all(|dim| !varies(factor, dim))).collect();
    while factors.len() > 1 {
        let first = factors.swap_remove(0);
        let summed_with = |partner: usize| -> Vec<usize> {
            let others = || factors.iter().enumerate().filter(|&(index, _)| index != partner);
            (kept..ranges.len()).filter(|&dim| !others().any(|(_, other)| varies(other, dim))).collect()
        };
        let outcome = |&partner: &usize| {
            let summed = summed_with(partner);
            let left = (0..ranges.len()).filter(|dim| !summed.contains(dim));
            count(&left.map(|dim| first.dim(dim).max(factors[partner].dim(dim))).collect::<Vec<_>>())
        };
        let partner = (0..factors.len()).min_by_key(outcome).expect("another factor is left");
        factors[partner] = contract(first, factors[partner], &summed_with(partner));
    }
    let total = factors.pop().map(|factor| factor.sum(&(kept..ranges.len()).collect::<Vec<_>>()));
    total.into_iter().chain(scales).reduce(|product, factor| product * factor).expect("there is a factor")
}

/// The sum of `a * b` over `summed`.
fn contract<'g>(a: Expr<'g>, b: Expr<'g>, summed: &[usize]) -> Expr<'g> {
    let alone_in = |x: Expr<'_>, other: Expr<'_>| -> Vec<usize> {
        summed.iter().copied().filter(|&dim| x.dim(dim) > 1 && other.dim(dim) == 1).collect()
    };
    let (a, b) = (a.sum(&alone_in(a, b)), b.sum(&alone_in(b, a)));
    let [mut batch, mut rows, mut columns, mut inner] = [const { Vec::new() }; 4];
    for dim in 0..a.rank() {
        match (a.dim(dim) > 1, b.dim(dim) > 1) {
            (true, true) if summed.contains(&dim) => inner.push(dim),
            (true, false) => rows.push(dim),
            (false, true) => columns.push(dim),
            _ => batch.push(dim),
        }
    }
    if inner.is_empty() {
        return a * b;
    }
    let sizes = |x: Expr<'_>, dims: &[usize]| -> Vec<usize> { dims.iter().map(|&dim| x.dim(dim)).collect() };
    let matrices = |x: Expr<'g>, groups: [&[usize]; 3], absent: &[usize]| {
        x.permute(&[&groups.concat(), absent].concat()).reshape(&groups.map(|group| count(&sizes(x, group))))
    };
    let product =
        matrices(a, [&batch, &rows, &inner], &columns).matmul(matrices(b, [&batch, &inner, &columns], &rows));
    let shape = [sizes(a, &batch), sizes(a, &rows), sizes(b, &columns), vec![1; inner.len()]].concat();
    product.reshape(&shape).unpermute(&[batch, rows, columns, inner].concat())
}
