//! Shapes and lists of dimensions. A dynamic size agrees with every other.

use ttir_ir::{DYNAMIC, Dims, OpError, TensorRef, TensorType, Traits, ensure, op_error};

pub(crate) fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub(crate) fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| sizes_agree(a, b))
}

/// Whether `size` is at most `limit`, or one of them is dynamic.
pub(crate) fn fits_within(size: i64, limit: i64) -> bool {
    size <= limit || limit == DYNAMIC
}

/// Whether `size` is dynamic or a multiple of `factor`, which must be above zero.
pub(crate) fn is_multiple(size: i64, factor: i64) -> bool {
    size == DYNAMIC || size % factor == 0
}

/// `[2, ?]`
pub(crate) fn show(shape: &[i64]) -> String {
    let sizes: Vec<_> =
        shape.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }).collect();
    format!("[{}]", sizes.join(", "))
}

/// `change(size)`, computed in more bits than sizes have. A dynamic size stays one.
pub(crate) fn resize(size: i64, change: impl FnOnce(i128) -> i128) -> Result<i64, OpError> {
    if size == DYNAMIC {
        return Ok(DYNAMIC);
    }
    let changed = change(size.into());
    i64::try_from(changed)
        .ok()
        .filter(|&size| size >= 0)
        .ok_or_else(|| op_error!("would have a size of {changed}"))
}

/// A tensor of the elements of `like`. It has no encoding, since bounds belong to one shape.
pub(crate) fn shaped(like: TensorRef<'_>, shape: impl IntoIterator<Item = i64>) -> TensorType {
    TensorType::new(shape, like.element())
}

/// The shape that all of `tensors` have, with each size that any of them knows.
pub(crate) fn one_shape<'m>(tensors: impl IntoIterator<Item = TensorRef<'m>>) -> Result<Dims, OpError> {
    let mut tensors = tensors.into_iter();
    let mut shape = Dims::from(tensors.next().ok_or_else(|| op_error!("needs at least one input"))?.shape());
    for other in tensors.map(TensorRef::shape) {
        ensure!(shapes_agree(&shape, other), "needs one shape, but has {} and {}", show(&shape), show(other));
        shape.iter_mut().zip(other).for_each(|(size, &other)| *size = other.max(*size));
    }
    Ok(shape)
}

pub(crate) fn ensure_shape(role: &str, tensor: TensorRef<'_>, wanted: &[i64]) -> Result<(), OpError> {
    let shape = tensor.shape();
    ensure!(
        shapes_agree(shape, wanted),
        "needs the shape {} for {role}, but has {}",
        show(wanted),
        show(shape)
    );
    Ok(())
}

pub(crate) fn ensure_static_shape(role: &str, tensor: TensorRef<'_>, wanted: &[i64]) -> Result<(), OpError> {
    ensure!(tensor.ty().is_static(), "needs a static shape for {role}, but has {}", show(tensor.shape()));
    ensure_shape(role, tensor, wanted)
}

/// Checks that the list called `name` has `wanted` items.
pub(crate) fn ensure_len(name: &str, len: usize, wanted: usize) -> Result<(), OpError> {
    ensure!(len == wanted, "needs a length of {wanted} for '{name}', but has {len}");
    Ok(())
}

/// `dim` as a position among `rank` dimensions.
pub(crate) fn axis(name: &str, dim: i64, rank: usize) -> Result<usize, OpError> {
    let position = usize::try_from(dim).ok().filter(|&position| position < rank);
    position.ok_or_else(|| op_error!("has {dim} in '{name}', which is out of range for rank {rank}"))
}

/// The positions that `lists` give among `rank` dimensions, in order. None may come twice.
pub(crate) fn distinct_axes(lists: &[(&str, &[i64])], rank: usize) -> Result<Vec<usize>, OpError> {
    let mut positions = Vec::new();
    for &(name, dims) in lists {
        for &dim in dims {
            let position = axis(name, dim, rank)?;
            ensure!(!positions.contains(&position), "uses dimension {dim} a second time in '{name}'");
            positions.push(position);
        }
    }
    Ok(positions)
}

/// The sizes of `shape` at all positions but `dropped`.
pub(crate) fn without(shape: &[i64], dropped: &[usize]) -> Dims {
    shape
        .iter()
        .enumerate()
        .filter(|(position, _)| !dropped.contains(position))
        .map(|(_, &size)| size)
        .collect()
}

/// The `count` integers of `tensor`, if a constant gives it and has that many.
pub(crate) fn constant_integers(tensor: TensorRef<'_>, count: usize) -> Option<Dims> {
    let constant = tensor.defining_op().filter(|op| op.has(Traits::CONSTANT))?;
    let elements = tensor.context().as_dense(constant.attr("value")?)?;
    (elements.len() == count && elements.ty().element().is_int()).then(|| elements.i64s().collect())
}

/// Checks that a box of `sizes` fits into `shape`.
pub(crate) fn ensure_slice_sizes(sizes: &[i64], shape: &[i64]) -> Result<(), OpError> {
    ensure_len("slice_sizes", sizes.len(), shape.len())?;
    let fits = sizes.iter().zip(shape).all(|(&size, &limit)| size >= 0 && fits_within(size, limit));
    ensure!(fits, "cannot take a slice of sizes {sizes:?} from {}", show(shape));
    Ok(())
}

/// As [`axis`], but a negative `dim` counts from the end.
pub(crate) fn signed_axis(name: &str, dim: i64, rank: usize) -> Result<usize, OpError> {
    axis(name, if (-(rank as i64)..0).contains(&dim) { dim + rank as i64 } else { dim }, rank)
}

/// The size that `a` and `b` broadcast to, if they do.
pub(crate) fn broadcast_size(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (1, size) | (size, 1) => Some(size),
        _ => sizes_agree(a, b).then_some(a.max(b)),
    }
}

/// The size of each of `count` equal parts of `size`. `count` must be above zero.
pub(crate) fn part_size(size: i64, count: i64) -> Result<i64, OpError> {
    ensure!(is_multiple(size, count), "cannot cut a dimension of size {size} into {count} parts");
    resize(size, |size| size / i128::from(count))
}
