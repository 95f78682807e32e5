//! Where elements go in a reshape. No shape here is empty, and no product overflows.

use ttir_ir::Dims;

/// The distance between neighbours along each dimension of `shape`.
pub(super) fn row_major(shape: &[i64]) -> Dims {
    let mut strides = Dims::from_elem(1, shape.len());
    (1..shape.len()).rev().for_each(|dim| strides[dim - 1] = strides[dim] * shape[dim]);
    strides
}

/// Whether `strides` visit the elements of `shape` in row-major order.
pub(super) fn is_row_major(shape: &[i64], strides: &[i64]) -> bool {
    let expected = row_major(shape);
    (0..shape.len()).all(|dim| shape[dim] == 1 || strides[dim] == expected[dim])
}

/// The strides under which `target` visits what `shape` does under `strides`, if there are any.
pub(super) fn reshaped(shape: &[i64], strides: &[i64], target: &[i64]) -> Option<Dims> {
    let mut runs: Vec<(i64, i64)> = Vec::new();
    for (&size, &stride) in shape.iter().zip(strides).filter(|&(&size, _)| size != 1) {
        match runs.last_mut() {
            Some(run) if run.1 == size * stride => *run = (run.0 * size, stride),
            _ => runs.push((size, stride)),
        }
    }
    let mut strides = Dims::from_elem(0, target.len());
    for (dim, &size) in target.iter().enumerate().rev().filter(|&(_, &size)| size != 1) {
        let (length, stride) = runs.pop().filter(|(length, _)| length % size == 0)?;
        strides[dim] = stride;
        runs.extend((length > size).then_some((length / size, stride * size)));
    }
    Some(strides)
}

/// Where a reshape to `target` puts the ascending `dims` of `shape`, if it neither splits nor merges them.
pub(super) fn surviving_dims(shape: &[i64], dims: &[usize], target: &[i64]) -> Option<Vec<usize>> {
    let (before, after) = (row_major(shape), row_major(target));
    let mut places = (0..target.len()).rev();
    let place_of = |&dim: &usize| places.find(|&new| (target[new], after[new]) == (shape[dim], before[dim]));
    let mut found: Vec<_> = dims.iter().rev().map(place_of).collect::<Option<_>>()?;
    found.reverse();
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reshape_splits_runs_but_cannot_join_them() {
        assert_eq!(reshaped(&[2, 3, 4], &[3, 1, 0], &[6, 1, 2, 2]).unwrap()[..], [1, 0, 0, 0]);
        assert_eq!(reshaped(&[4, 3], &[1, 4], &[2, 2, 3]).unwrap()[..], [2, 1, 4]);
        assert_eq!(reshaped(&[4, 3], &[1, 4], &[2, 6]), None);
    }

    #[test]
    fn a_dimension_survives_with_its_size_and_its_stride() {
        assert_eq!(surviving_dims(&[2, 3, 5, 1, 1], &[2, 3, 4], &[6, 5, 1, 1]), Some(vec![1, 2, 3]));
        assert_eq!(surviving_dims(&[2, 3, 2], &[0], &[3, 2, 2]), None);
    }
}
