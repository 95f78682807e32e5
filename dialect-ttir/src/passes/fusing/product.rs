//! One view of the ops that multiply matrices.

use ttir_ir::rewrite::require;
use ttir_ir::{OpRef, TensorRef, View};

use super::matching::{is_uniform, made_by, output};
use super::reuse::Template;
use crate::ops::{DotGeneral, Factor, Linear, Matmul, Permute, Transpose, product_shape};
use crate::passes::support::permutation;

/// A plain `matmul`, a `linear` whose bias does not enlarge it, or a `dot_general` that is a `matmul`.
#[derive(Clone, Copy)]
pub(super) struct Product<'m> {
    pub(super) op: OpRef<'m>,
    pub(super) left: Factor<'m>,
    pub(super) right: Factor<'m>,
    pub(super) bias: Option<TensorRef<'m>>,
}

impl<'m> Product<'m> {
    pub(super) fn of(op: OpRef<'m>) -> Option<Self> {
        match op.cast::<DotGeneral<'_>>() {
            Some(dot) => Self::of_dot_general(dot),
            None => Self::of_matmul(op),
        }
    }

    /// As [`of`](Self::of), but never a `dot_general`.
    pub(super) fn of_matmul(op: OpRef<'m>) -> Option<Self> {
        ((op.is::<Matmul<'_>>() || op.is::<Linear<'_>>()) && is_uniform(op)).then_some(())?;
        let ([left, right], bias) = (Factor::both(op), op.operands().tensors().get(2));
        (product_shape(op).ok()?[..] == *output(op).shape()).then_some(Self { op, left, right, bias })
    }

    fn of_dot_general(op: DotGeneral<'m>) -> Option<Self> {
        let [left, right] = is_uniform(*op).then(|| op.dims().ok())??;
        let is_matrix = [&left, &right].iter().all(|dims| {
            dims.batch.iter().copied().eq(0..dims.batch.len())
                && dims.free.len() == 1
                && dims.contracted.len() == 1
        });
        is_matrix.then(|| Self {
            op: *op,
            left: Factor { value: op.lhs(), is_transposed: left.contracted < left.free },
            right: Factor { value: op.rhs(), is_transposed: right.contracted > right.free },
            bias: None,
        })
    }

    /// The product without a bias that makes `value` for one user.
    pub(super) fn behind(value: TensorRef<'m>) -> Option<Self> {
        let product = Self::of(value.defining_op()?).filter(|product| product.bias.is_none())?;
        require(value.has_one_use(), "another op uses the product").map(|()| product)
    }

    /// A `linear` that transposes its factors as this does.
    pub(super) fn as_linear(self) -> Template {
        Template::standing_for(self.op, Linear::NAME)
            .attr("transpose_a", self.left.is_transposed)
            .attr("transpose_b", self.right.is_transposed)
    }
}

/// The dimension of a factor that holds its rows, once it is transposed. A vector has none.
pub(super) fn rows_dim(factor: Factor<'_>) -> Option<usize> {
    Some(factor.value.ty().rank().checked_sub(2)? + usize::from(factor.is_transposed))
}

/// The dimension of a factor that holds its columns, once it is transposed. A vector has none.
pub(super) fn columns_dim(factor: Factor<'_>) -> Option<usize> {
    rows_dim(Factor { is_transposed: !factor.is_transposed, ..factor })
}

/// The same factor, without the op that swaps the last two dimensions of its tensor.
pub(super) fn before_transpose(factor: Factor<'_>) -> Option<Factor<'_>> {
    let (value, ty) = (factor.value, factor.value.ty());
    let rows = ty.rank().checked_sub(2)?;
    let swap = permutation::swapping(ty.rank(), rows, rows + 1);
    let permuted =
        made_by::<Permute<'_>>(value).filter(|op| *op.permutation() == swap[..]).map(Permute::input);
    let transposed = made_by::<Transpose<'_>>(value).filter(|op| {
        let dims = [op.dim0(), op.dim1()].map(|dim| ty.axis(dim));
        dims.contains(&Some(rows)) && dims.contains(&Some(rows + 1))
    });
    Some(Factor {
        value: permuted.or(transposed.map(Transpose::input))?,
        is_transposed: !factor.is_transposed,
    })
}
