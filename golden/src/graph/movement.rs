//! Formulas that move, repeat or select elements. Only `concat` and `pad` always copy.

use std::ops::Range;

use super::{Expr, Graph, IntoExpr};
use crate::kernel::Shape;
use crate::lazy::{Launcher, Lazy, count};

impl Graph {
    /// Joins `parts`, of which there is at least one, along `dim`.
    pub fn concat<'g>(&'g self, parts: &[Expr<'g>], dim: usize) -> Expr<'g> {
        if let [only] = parts {
            return *only;
        }
        let scalar = parts.iter().fold(parts[0].scalar(), |scalar, part| scalar.promote(part.scalar()));
        let (mut shape, mut start) = (parts[0].shape(), Shape::from_elem(0, parts[0].rank()));
        let place = |part: &Expr<'g>| {
            shape[dim] = part.dim(dim);
            assert_eq!(part.shape(), shape, "the parts of a concatenation differ outside dimension {dim}");
            let piece = (start.clone(), part.lazy().cast(scalar.dtype()));
            start[dim] += shape[dim];
            piece
        };
        let pieces = parts.iter().map(place).collect();
        shape[dim] = start[dim];
        self.add(Lazy::assembled(&shape, pieces, &self.launcher))
    }

    /// Joins `parts` along a new dimension `dim`.
    pub fn stack<'g>(&'g self, parts: &[Expr<'g>], dim: usize) -> Expr<'g> {
        self.concat(&parts.iter().map(|part| part.unsqueeze(dim)).collect::<Vec<_>>(), dim)
    }
}

impl<'g> Expr<'g> {
    pub(super) fn map(self, change: impl FnOnce(Lazy, &Launcher) -> Lazy) -> Self {
        self.graph.add(change(self.lazy(), &self.graph.launcher))
    }

    /// The same elements, in row-major order, under another shape.
    pub fn reshape(self, shape: &[usize]) -> Self {
        self.map(|lazy, _| lazy.reshaped(shape))
    }

    /// Replaces the dimensions `dims` by `sizes`, which hold as many elements.
    pub(crate) fn reshape_dims(self, dims: Range<usize>, sizes: &[usize]) -> Self {
        let shape = self.shape();
        self.reshape(&[&shape[..dims.start], sizes, &shape[dims.end..]].concat())
    }

    /// Merges the dimensions `dims` into one.
    pub fn flatten(self, dims: Range<usize>) -> Self {
        self.reshape_dims(dims.clone(), &[count(&self.shape()[dims])])
    }

    /// Inserts a dimension of size 1 at `dim`.
    pub fn unsqueeze(self, dim: usize) -> Self {
        self.reshape_dims(dim..dim, &[1])
    }

    /// Removes `dim`, whose size is 1.
    pub fn squeeze(self, dim: usize) -> Self {
        self.reshape_dims(dim..dim + 1, &[])
    }

    /// Result dimension `i` is dimension `order[i]`.
    pub fn permute(self, order: &[usize]) -> Self {
        self.map(|lazy, launcher| lazy.permuted(order, launcher))
    }

    /// Undoes [`permute`](Self::permute): dimension `i` becomes dimension `order[i]`.
    pub(crate) fn unpermute(self, order: &[usize]) -> Self {
        let mut inverse: Shape = (0..order.len()).collect();
        inverse.sort_by_key(|&dim| order[dim]);
        self.permute(&inverse)
    }

    /// Swaps two dimensions.
    pub fn transpose(self, a: usize, b: usize) -> Self {
        let mut order: Shape = (0..self.rank()).collect();
        order.swap(a, b);
        self.permute(&order)
    }

    /// Swaps the last two dimensions.
    pub(crate) fn matrix_transpose(self) -> Self {
        self.transpose(self.rank() - 2, self.rank() - 1)
    }

    /// Moves one dimension, and keeps the order of the others.
    pub(crate) fn move_dim(self, from: usize, to: usize) -> Self {
        let mut order: Shape = (0..self.rank()).filter(|&dim| dim != from).collect();
        order.insert(to, from);
        self.permute(&order)
    }

    /// Broadcasts to `shape`, as NumPy does.
    pub fn broadcast(self, shape: &[usize]) -> Self {
        self.map(|lazy, launcher| lazy.broadcast(shape, launcher))
    }

    /// Inserts a dimension at `dim` that holds `copies` of the tensor.
    pub fn replicate(self, dim: usize, copies: usize) -> Self {
        let mut shape = self.shape();
        shape.insert(dim, copies);
        self.unsqueeze(dim).broadcast(&shape)
    }

    /// The positions `range` of `dim`.
    pub fn slice(self, dim: usize, range: Range<usize>) -> Self {
        self.strided_slice(dim, range.start, range.len(), 1)
    }

    /// `len` positions of `dim` from `start` on, `step` apart. The step may be negative.
    pub fn strided_slice(self, dim: usize, start: usize, len: usize, step: i64) -> Self {
        self.map(|lazy, launcher| lazy.sliced(dim, start, len, step, launcher))
    }

    /// One position of `dim`, without that dimension.
    pub fn at(self, dim: usize, position: usize) -> Self {
        self.slice(dim, position..position + 1).squeeze(dim)
    }

    /// Reverses `dim`.
    pub fn reverse(self, dim: usize) -> Self {
        self.strided_slice(dim, self.dim(dim).saturating_sub(1), self.dim(dim), -1)
    }

    /// Replaces `dim` by `count` windows that start `stride` apart, and adds a last dimension for the
    /// `taps` of each, which are `dilation` apart.
    pub fn windows(self, dim: usize, count: usize, stride: usize, taps: usize, dilation: usize) -> Self {
        self.map(|lazy, launcher| lazy.windows(dim, (count, stride), (taps, dilation), launcher))
    }

    /// A view of `shape` that reads each dimension at a linear function of the position: `lines` holds
    /// its constant, and its factor for each dimension of `shape`.
    pub(crate) fn strided(self, shape: &[usize], lines: &[(i64, Vec<i64>)]) -> Self {
        self.map(|lazy, launcher| lazy.strided(shape, lines, launcher))
    }

    /// Adds `fill` before and after each dimension, by the `amounts` for it. A negative amount crops.
    pub fn pad(self, amounts: &[(i64, i64)], fill: impl IntoExpr<'g>) -> Self {
        assert_eq!(amounts.len(), self.rank(), "each dimension needs its padding");
        let (mut kept, mut shape, mut start) = (self, Shape::new(), Shape::new());
        for (dim, &(before, after)) in amounts.iter().enumerate() {
            let size = self.dim(dim) as i64;
            let padded = usize::try_from(before + size + after).expect("no more is cropped than there is");
            kept = kept.slice(dim, (-before).clamp(0, size) as usize..(size + after).clamp(0, size) as usize);
            start.push((before.max(0) as usize).min(padded));
            shape.push(padded);
        }
        if kept.shape() == shape {
            return kept;
        }
        let [kept, fill] = kept.promoted_with(fill.beside(kept));
        let mut pieces = Vec::new();
        for dim in 0..shape.len() {
            for border in [0..start[dim], start[dim] + kept.shape()[dim]..shape[dim]] {
                let (mut origin, mut extent) = (Shape::from_elem(0, shape.len()), shape.clone());
                (origin[dim], extent[dim]) = (border.start, border.len());
                pieces.push((origin, fill.clone().broadcast(&extent, &self.graph.launcher)));
            }
        }
        pieces.push((start, kept));
        self.graph.add(Lazy::assembled(&shape, pieces, &self.graph.launcher))
    }
}
