//! Builders that bring a tensor into a form, and build nothing if it has that form already.

use ttir_ir::{Dims, ElementType, OpError, TensorType, ValueId, ensure, op_error};

use super::permutation;
use crate::prelude::*;
use crate::shapes::broadcasts_to;

/// The type of `x`, which must be a tensor of static shape.
pub(crate) fn type_of(b: &impl Build, x: ValueId) -> Result<TensorType, OpError> {
    let ty = b.module().value(x).tensor_type().filter(|ty| ty.is_static());
    ty.cloned().ok_or_else(|| op_error!("needs a tensor of static shape"))
}

/// `x`, reshaped to `shape`.
pub(crate) fn reshape_to(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    shape: &[i64],
) -> Result<ValueId, OpError> {
    if type_of(b, x)?.shape() == shape { Ok(x) } else { b.reshape(x, shape) }
}

/// `x`, with leading dimensions of size 1 added until it has `rank`.
pub(crate) fn raise_rank(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    rank: usize,
) -> Result<ValueId, OpError> {
    let ty = type_of(b, x)?;
    let mut shape = Dims::from_elem(1, rank.saturating_sub(ty.rank()));
    shape.extend_from_slice(ty.shape());
    reshape_to(b, x, &shape)
}

/// `x`, broadcast to `shape` by NumPy's rule.
pub(crate) fn broadcast_to(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    shape: &[i64],
) -> Result<ValueId, OpError> {
    let x = raise_rank(b, x, shape.len())?;
    let ty = type_of(b, x)?;
    ensure!(broadcasts_to(ty.shape(), shape), "cannot broadcast {ty} to {shape:?}");
    let factors: Dims =
        ty.shape().iter().zip(shape).map(|(&from, &to)| if from == to { 1 } else { to }).collect();
    if ty.shape() == shape { Ok(x) } else { b.broadcast(x, &factors) }
}

/// `x`, permuted by `order`.
pub(crate) fn permute_by(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    order: &[i64],
) -> Result<ValueId, OpError> {
    if permutation::is_identity(order) { Ok(x) } else { b.permute(x, order) }
}

/// `x`, converted to `element`.
pub(crate) fn cast_to(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    element: ElementType,
) -> Result<ValueId, OpError> {
    if type_of(b, x)?.element() == element {
        Ok(x)
    } else {
        b.with(Options::new().output(element)).typecast(x)
    }
}

/// `x`, with dimension `dim` sliced from `begin` to `end`.
pub(crate) fn slice_along(
    b: &mut impl Build<Error = OpError>,
    x: ValueId,
    dim: usize,
    [begin, end, step]: [i64; 3],
) -> Result<ValueId, OpError> {
    let mut ends = Dims::from(type_of(b, x)?.shape());
    let [mut begins, mut steps] = [0, 1].map(|fill| Dims::from_elem(fill, ends.len()));
    (begins[dim], ends[dim], steps[dim]) = (begin, end, step);
    b.slice_static(x, &begins, &ends, &steps)
}
