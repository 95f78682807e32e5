//! Sizes that follow from the device's tiles.

use ttir_ir::{OpError, TensorType, ensure};

/// The side of a tile.
pub(crate) const TILE: i64 = 32;

/// Refuses a `result` of another shape than `wanted`, except that some kernels pad dimension `dim` to whole tiles.
pub(crate) fn has_shape_or_is_padded(
    result: &TensorType,
    wanted: &TensorType,
    dim: usize,
) -> Result<(), OpError> {
    let fits_dim = |other: usize| {
        let (given, size) = (result.dim(other), wanted.dim(other));
        given == size || other == dim && given % TILE == 0 && (0..TILE).contains(&(given - size))
    };
    ensure!(
        result.rank() == wanted.rank() && (0..wanted.rank()).all(fits_dim),
        "needs the shape {:?} for its result, with dimension {dim} padded to tiles or not, but has {:?}",
        wanted.shape(),
        result.shape()
    );
    Ok(())
}
