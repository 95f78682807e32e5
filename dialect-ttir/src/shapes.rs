//! Shape arithmetic that many ops' rules share. Every function refuses bad input rather than panicking.

use ttir_ir::{Dims, OpError, OpRef, TensorRef, TensorType, ensure, op_error};

/// The type of the op's first operand.
pub fn like_input(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let input = op.operands().tensors().first().ok_or_else(|| op_error!("needs at least one operand"))?;
    Ok(input.ty().clone())
}

/// The shape that all operands broadcast to, with the element type of the first.
pub fn like_operands(op: OpRef<'_>) -> Result<TensorType, OpError> {
    op.operands().tensors().iter().skip(1).try_fold(like_input(op)?, |ty, operand| {
        Ok(if ty.shape() == operand.shape() {
            ty
        } else {
            ty.with_shape(broadcast(ty.shape(), operand.shape())?)
        })
    })
}

/// The shape that `a` and `b` broadcast to, by NumPy's rule.
pub fn broadcast(a: &[i64], b: &[i64]) -> Result<Dims, OpError> {
    let (longer, shorter) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = Dims::from_slice(longer);
    for (size, &other) in shape.iter_mut().rev().zip(shorter.iter().rev()) {
        ensure!(
            *size == other || *size == 1 || other == 1,
            "cannot broadcast the shapes {a:?} and {b:?} together"
        );
        if *size == 1 {
            *size = other;
        }
    }
    Ok(shape)
}

/// Whether `from` broadcasts to exactly `to`.
pub fn broadcasts_to(from: &[i64], to: &[i64]) -> bool {
    from.len() <= to.len()
        && from.iter().rev().zip(to.iter().rev()).all(|(&from, &to)| from == to || from == 1)
}

/// The position of dimension `dim` among `rank` dimensions. A negative one counts from the end.
pub fn axis(dim: i64, rank: usize) -> Result<usize, OpError> {
    let position = if dim < 0 { dim + rank as i64 } else { dim };
    ensure!(
        (0..rank as i64).contains(&position),
        "names dimension {dim}, which is out of range for rank {rank}"
    );
    Ok(position as usize)
}

/// The position of each of `dims`, in their order. They must be distinct.
pub(crate) fn axes(dims: &[i64], rank: usize) -> Result<Vec<usize>, OpError> {
    let mut is_named = vec![false; rank];
    let distinct_axis = |&dim: &i64| {
        let position = axis(dim, rank)?;
        ensure!(
            !std::mem::replace(&mut is_named[position], true),
            "names dimension {position} twice in {dims:?}"
        );
        Ok(position)
    };
    dims.iter().map(distinct_axis).collect()
}

/// As [`axis`], for an attribute that cannot count from the end.
pub(crate) fn forward_axis(dim: i64, rank: usize) -> Result<usize, OpError> {
    ensure!(dim >= 0, "cannot name the negative dimension {dim}");
    axis(dim, rank)
}

/// As [`axes`], for an attribute that cannot count from the end.
pub(crate) fn forward_axes(dims: &[i64], rank: usize) -> Result<Vec<usize>, OpError> {
    dims.iter().try_for_each(|&dim| forward_axis(dim, rank).map(drop))?;
    axes(dims, rank)
}

/// The shape of `ty`, which must have `RANK` dimensions. `role` names the tensor in the error.
pub fn dims_of<const RANK: usize>(ty: &TensorType, role: &str) -> Result<[i64; RANK], OpError> {
    ty.shape().try_into().map_err(|_| op_error!("needs rank {RANK} for {role}, but has {ty}"))
}

/// Refuses an `operand` of any other shape. `role` names it in the error.
pub fn has_shape(operand: TensorRef<'_>, shape: &[i64], role: &str) -> Result<(), OpError> {
    ensure!(operand.shape() == shape, "needs the shape {shape:?} for {role}, but has {}", operand.ty());
    Ok(())
}

/// Refuses an `operand` whose elements are not integers. `role` names it in the error.
pub fn holds_integers(operand: TensorRef<'_>, role: &str) -> Result<(), OpError> {
    ensure!(operand.element().is_int(), "needs integers for {role}, but has {}", operand.ty());
    Ok(())
}

/// `ty` with `size` as the size of dimension `axis`, which must exist.
pub fn with_dim(ty: &TensorType, axis: usize, size: i64) -> TensorType {
    let mut shape = Dims::from_slice(ty.shape());
    shape[axis] = size;
    ty.with_shape(shape)
}

/// The product of `sizes`, which must fit 64 bits.
pub fn product(sizes: impl IntoIterator<Item = i64>) -> Result<i64, OpError> {
    // A zero cancels an earlier overflow.
    let multiply = |product: Option<i64>, size| if size == 0 { Some(0) } else { product?.checked_mul(size) };
    sizes.into_iter().fold(Some(1), multiply).ok_or_else(too_large)
}

/// The sum of `sizes`, which must fit 64 bits.
pub(crate) fn sum(sizes: impl IntoIterator<Item = i64>) -> Result<i64, OpError> {
    sizes.into_iter().try_fold(0, i64::checked_add).ok_or_else(too_large)
}

/// A size that was computed in `i128`, where no formula over a few `i64`s overflows.
pub fn size(wide: i128) -> Result<i64, OpError> {
    ensure!(wide >= 0, "would have a dimension of size {wide}");
    i64::try_from(wide).map_err(|_| too_large())
}

fn too_large() -> OpError {
    OpError::new("has a size that does not fit 64 bits")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broadcasting_aligns_trailing_dimensions() {
        assert_eq!(broadcast(&[5, 1], &[2, 1, 3]).unwrap()[..], [2, 5, 3]);
        assert_eq!(broadcast(&[0], &[4, 1]).unwrap()[..], [4, 0]);
        assert!(broadcast(&[2, 3], &[2]).is_err());
        assert!(broadcasts_to(&[1, 3], &[4, 2, 3]));
        assert!(!broadcasts_to(&[2, 3], &[1, 3]));
    }

    #[test]
    fn axes_count_from_either_end_and_are_distinct() {
        assert_eq!(axes(&[-1, 0], 3), Ok(vec![2, 0]));
        assert!(axes(&[-1, 2], 3).is_err());
        assert!([3, -4, i64::MIN].iter().all(|&dim| axis(dim, 3).is_err()));
    }

    #[test]
    fn overflow_is_an_error_unless_a_size_is_zero() {
        assert!(product([i64::MAX, 2]).is_err());
        assert_eq!(product([i64::MAX, 2, 0, 3]), Ok(0));
        assert!(sum([i64::MAX, 1]).is_err());
        assert!(size(-1).is_err() && size(1 << 63).is_err());
    }
}
