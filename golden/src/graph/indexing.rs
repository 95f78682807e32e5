//! Reads at computed positions, and writes. No index reaches outside its tensor.

use super::Expr;
use crate::Scalar;
use crate::kernel::{Combiner, Shape};
use crate::lazy::Lazy;

impl Expr<'_> {
    /// Reads `dim` at the positions in `index`, which are clamped into it. `index` has this tensor's
    /// rank, and the other dimensions of the two broadcast. An empty `dim` reads as zeros.
    pub fn gather(self, dim: usize, index: Self) -> Self {
        assert_eq!(index.rank(), self.rank(), "an index has the rank of the tensor that it reads");
        if self.dim(dim) == 0 {
            let mut shape = self.shape();
            shape[dim] = 1;
            return self.graph.full(&shape, 0, self.scalar()).gather(dim, index);
        }
        self.map(|lazy, launcher| lazy.gathered(dim, index.as_index(), launcher))
    }

    /// Replaces `dim` by all dimensions of `index`, and reads it at those positions, clamped.
    pub fn take(self, dim: usize, index: Self) -> Self {
        let mut along = Shape::from_elem(1, self.rank());
        along[dim] = index.count();
        self.gather(dim, index.reshape(&along)).reshape_dims(dim..dim + 1, &index.shape())
    }

    /// Overwrites the elements from `start` on with `values`, which has this tensor's rank.
    ///
    /// This handle and its copies see the write. Tensors that were derived from it earlier do not.
    pub fn write(self, start: &[usize], values: Self) -> Self {
        let values = values.lazy().cast(self.scalar().dtype());
        self.update(|target| target.written(start, values, &self.graph.launcher))
    }

    /// As [`write`](Self::write), but `index` gives each value's position along `dim`, counted from
    /// `start`; a value whose position is out of range is dropped. `index` and `values` have this
    /// tensor's rank and broadcast against each other. With a `combiner`, each value is joined with
    /// what is there; without one, the last write wins.
    pub fn scatter(
        self,
        start: &[usize],
        dim: usize,
        index: Self,
        values: Self,
        combiner: Option<Combiner>,
    ) -> Self {
        let scalar = if combiner.is_some() { self.graph.arithmetic(self.scalar()) } else { self.scalar() };
        let operands = [index.as_index(), values.lazy().cast(scalar.dtype())];
        self.update(|target| {
            target.cast(scalar.dtype()).scattered((start, dim), operands, combiner, &self.graph.launcher)
        })
    }

    /// Reshapes this very handle, so that a write through the new shape need not copy the tensor.
    pub(crate) fn reshape_in_place(self, shape: &[usize]) -> Self {
        self.update(|lazy| lazy.reshaped(shape))
    }

    /// Indices may be whole numbers of any type.
    fn as_index(self) -> Lazy {
        match self.scalar() {
            Scalar::Bool | Scalar::F32 | Scalar::F64 => self.cast(Scalar::I32).lazy(),
            _ => self.lazy(),
        }
    }
}
