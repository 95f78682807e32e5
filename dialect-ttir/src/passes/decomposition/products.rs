//! General products as matrix products, or as elementwise ones.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, ElementType, OpError, TensorRef, ValueId};

use super::dims::{merged_size, order_of};
use crate::ops::DotGeneral;
use crate::passes::support::{as_result, cast_to, holds_all_of, is_plain, permute_by, reshape_to};
use crate::prelude::*;

/// dot_general(x, y) = matmul(x as [batch.., free, contracted], y as [batch.., contracted, free])
///
/// With one term in each sum it is a `multiply`, since the chip's matrix unit would drop bits of an `f32`.
pub(super) fn dot_general(op: DotGeneral<'_>) -> Option<impl Edit + use<>> {
    let [left, right] = is_plain(*op).then(|| op.dims().ok())??;
    let lhs = Matrices::of(op.lhs(), &left.batch, &left.free, &left.contracted)?;
    let rhs = Matrices::of(op.rhs(), &right.batch, &right.contracted, &right.free)?;
    let element = op.result_type(0).element();
    let outer = multiplied_in(op).filter(|_| lhs.shape.last() == Some(&1));
    Some(move |b: &mut Rewriter<'_>| {
        let (lhs, rhs) = (lhs.build(b)?, rhs.build(b)?);
        let product = match outer {
            Some(wide) => {
                let (lhs, rhs) = (cast_to(b, lhs, wide)?, cast_to(b, rhs, wide)?);
                b.multiply(lhs, rhs)?
            }
            None => b.with(Options::new().output(element)).matmul(lhs, rhs)?,
        };
        as_result(b, product, 0)
    })
}

/// A type of real numbers that holds both operands and the result, so that a product in it loses nothing sooner.
fn multiplied_in(op: DotGeneral<'_>) -> Option<ElementType> {
    let own = [op.result_type(0).element(), op.lhs().element(), op.rhs().element()];
    // An integer result wraps as its own type does. A boolean would not, if the product wrapped to 0 first.
    let has_float = own.iter().any(|it| it.is_float());
    let may_wrap = own[0] == ElementType::I1 && own[1..] != [ElementType::I1; 2];
    let holds_all = |wide: &ElementType| {
        (if has_float { wide.is_float() } else { wide.is_int() })
            && own.iter().all(|&it| holds_all_of(*wide, it))
    };
    own.into_iter()
        .chain([ElementType::F32])
        .find(holds_all)
        .filter(|_| !may_wrap && own[0].is_float() == has_float)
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
