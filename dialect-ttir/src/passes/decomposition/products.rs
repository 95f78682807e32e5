//! General products as matrix products.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, OpError, TensorRef, ValueId};

use super::dims::{merged_size, order_of};
use crate::ops::DotGeneral;
use crate::passes::support::{as_result, is_plain, permute_by, reshape_to};
use crate::prelude::*;

/// dot_general(x, y) = matmul(x as [batch.., free, contracted], y as [batch.., contracted, free])
pub(super) fn dot_general(op: DotGeneral<'_>) -> Option<impl Edit + use<>> {
    let [left, right] = is_plain(*op).then(|| op.dims().ok())??;
    let lhs = Matrices::of(op.lhs(), &left.batch, &left.free, &left.contracted)?;
    let rhs = Matrices::of(op.rhs(), &right.batch, &right.contracted, &right.free)?;
    let element = op.result_type(0).element();
    Some(move |b: &mut Rewriter<'_>| {
        let (lhs, rhs) = (lhs.build(b)?, rhs.build(b)?);
        let product = b.with(Options::new().output(element)).matmul(lhs, rhs)?;
        as_result(b, product, 0)
    })
}

/// How to arrange a tensor as a batch of matrices.
struct Matrices {
    source: ValueId,
    order: Dims,
    shape: Dims,
}

impl Matrices {
    fn of(x: TensorRef<'_>, batch: &[usize], rows: &[usize], columns: &[usize]) -> Option<Self> {
        let matrix = [merged_size(x.ty(), rows)?, merged_size(x.ty(), columns)?];
        let shape = batch.iter().map(|&dim| x.ty().dim(dim)).chain(matrix).collect();
        Some(Self { source: x.id(), order: order_of(&[batch, rows, columns]), shape })
    }

    fn build(&self, b: &mut Rewriter<'_>) -> Result<ValueId, OpError> {
        let ordered = permute_by(b, self.source, &self.order)?;
        reshape_to(b, ordered, &self.shape)
    }
}
