//! Reductions, scans and sorts. A reduction keeps the reduced dimensions, with size 1.

use super::Expr;
use crate::Scalar;
use crate::kernel::{Combiner, Reduction, Shape};
use crate::lazy::Lazy;

impl Expr<'_> {
    /// The sum over `dims`.
    pub fn sum(self, dims: &[usize]) -> Self {
        self.reduce(dims, Combiner::Sum)
    }

    /// The mean over `dims`, as a float.
    pub fn mean(self, dims: &[usize]) -> Self {
        self.float().sum(dims) / self.count_over(dims)
    }

    /// The largest element over `dims`; on booleans, whether any is true.
    pub fn max(self, dims: &[usize]) -> Self {
        self.reduce(dims, Combiner::Max)
    }

    /// The smallest element over `dims`; on booleans, whether all are true.
    pub fn min(self, dims: &[usize]) -> Self {
        self.reduce(dims, Combiner::Min)
    }

    /// The elements over `dims`, joined by `combiner`.
    pub fn reduce(self, dims: &[usize], combiner: Combiner) -> Self {
        let is_arithmetic = matches!(combiner, Combiner::Sum | Combiner::Product);
        (if is_arithmetic { self.numeric() } else { self }).reduced(dims, Reduction::Combine(combiner))
    }

    /// The position of the first largest element, in row-major order over `dims`. NaN is largest.
    pub fn argmax(self, dims: &[usize]) -> Self {
        self.comparable().reduced(dims, Reduction::ArgMax)
    }

    /// `e^x` over its sum along `dim`, safe from overflow.
    pub fn softmax(self, dim: usize) -> Self {
        let x = self.for_totals(&[dim]).float();
        let powers = x.minus(x.total(&[dim], Combiner::Max)).weight();
        let powers = if powers.suits_totals(&[dim]) { powers } else { powers.stored() };
        let total = powers.total(&[dim], Combiner::Sum);
        self.graph
            .plan
            .and_then(|plan| plan.invert(total))
            .map_or_else(|| powers / total, |share| powers * share)
    }

    /// This tensor, ready for [totals](Self::total) over `dims`: stored, unless one kernel can do it all.
    pub(crate) fn for_totals(self, dims: &[usize]) -> Self {
        let stays = self.suits_totals(dims) && self.read(Lazy::leaves_room_for_totals);
        if stays { self } else { self.stored() }
    }

    /// A [`reduce`](Self::reduce) of floats that is only to be combined with this tensor's own elements. It may
    /// have this tensor's shape, so that both happen in one kernel.
    pub(crate) fn total(self, dims: &[usize], combiner: Combiner) -> Self {
        match self.suits_totals(dims) {
            true => self.map(|lazy, launcher| lazy.totalled(dims, combiner, launcher)),
            false => self.reduce(dims, combiner),
        }
    }

    /// The same for a [`mean`](Self::mean).
    pub(crate) fn row_mean(self, dims: &[usize]) -> Self {
        self.total(dims, Combiner::Sum) / self.count_over(dims)
    }

    fn suits_totals(self, dims: &[usize]) -> bool {
        self.graph.float() == Scalar::F32 && self.read(|lazy| lazy.suits_totals(dims, &self.graph.launcher))
    }

    fn count_over(self, dims: &[usize]) -> usize {
        (0..self.rank()).filter(|dim| dims.contains(dim)).map(|dim| self.dim(dim)).product()
    }

    /// The inclusive running total along `dim`.
    pub fn scan(self, dim: usize, combiner: Combiner) -> Self {
        self.numeric().along(dim, |rows| rows.map(|lazy, launcher| lazy.scanned(combiner, launcher)))
    }

    /// The positions along `dim` of the first `keep` elements in sorted order. Ties keep their order,
    /// and NaN is largest.
    pub fn argsort(self, dim: usize, keep: usize, descending: bool) -> Self {
        self.comparable()
            .along(dim, |rows| rows.map(|lazy, launcher| lazy.ranked(keep, descending, launcher)))
    }

    fn numeric(self) -> Self {
        self.cast(self.graph.arithmetic(self.scalar()))
    }

    fn comparable(self) -> Self {
        if self.scalar() == Scalar::Bool { self.cast(Scalar::I32) } else { self }
    }

    /// Applies to `dim` what `rows` does to the last dimension.
    fn along(self, dim: usize, rows: impl FnOnce(Self) -> Self) -> Self {
        let last = self.rank() - 1;
        rows(self.move_dim(dim, last)).move_dim(last, dim)
    }

    fn reduced(self, dims: &[usize], reduction: Reduction) -> Self {
        let mut shape = self.shape();
        dims.iter().for_each(|&dim| shape[dim] = 1);
        let (reduced, kept): (Shape, Shape) = (0..shape.len()).partition(|dim| dims.contains(dim));
        self.permute(&[&kept[..], &reduced].concat())
            .map(|lazy, launcher| lazy.reduced(kept.len(), reduction, launcher).reshaped(&shape))
    }
}
