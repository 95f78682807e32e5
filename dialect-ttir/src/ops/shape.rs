//! Ops that move, repeat or join elements without changing them. A negative dim counts from the end.

use std::collections::HashMap;

use ttir_ir::{Dims, OpError, TensorType, bail, ensure, kinds::*, op_error, ops};

use crate::shapes::{axis, forward_axes, product, sum, with_dim};

ops! {
    /// Builders of ops that move, repeat or join elements.
    pub trait ShapeOps in "ttir";

    /// The same elements, in row-major order, under another shape. One size may be -1, for what is left.
    Reshape = reshape(input) { shape: I32List } [PURE | TENSOR_MANIPULATION] => shape(reshaped);
    /// Removes dimension `dim`, whose size is 1.
    Squeeze = squeeze(input) { dim: Si32 } [PURE] => shape(squeezed);
    /// Inserts a dimension of size 1, which becomes dimension `dim` of the result.
    Unsqueeze = unsqueeze(input) { dim: Si32 } [PURE] => shape(unsqueezed);
    /// Swaps the dimensions `dim0` and `dim1`.
    Transpose = transpose(input) { dim0: Si32, dim1: Si32 } [PURE | TENSOR_MANIPULATION] => shape(transposed);
    /// Reorders dimensions: result dimension `i` is input dimension `permutation[i]`.
    Permute = permute(input) { permutation: I64Array } [PURE | TENSOR_MANIPULATION] => shape(permuted);
    /// Reorders named dimensions and merges those in parentheses, as in `"a b c -> (c a) b"`.
    /// It cannot split one.
    Rearrange = rearrange(input) { pattern: Str } [PURE | TENSOR_MANIPULATION] => shape(rearranged);
    /// Reverses the order of the elements along each of `dimensions`.
    Reverse = reverse(input) { dimensions: I64Array } [PURE] => shape(reversed);
    /// Stretches dimensions of size 1. `broadcast_dimensions` holds a factor for every dimension.
    Broadcast = broadcast(input) { broadcast_dimensions: I64Array } [PURE] => shape(stretched);
    /// Tiles the input, `repeat_dimensions[i]` times along dimension `i`: `[a, b]` twice is `[a, b, a, b]`.
    Repeat = repeat(input) { repeat_dimensions: I64Array } [PURE] => shape(tiled);
    /// Repeats each position of `dim` in place: `[a, b]` twice is `[a, a, b, b]`.
    RepeatInterleave = repeat_interleave(input) { repeats: Ui32, dim: Si32 } [PURE] => shape(interleaved);
    /// Joins tensors along `dim`. Their other dimensions are equal.
    Concat = concat(inputs: variadic) { dim: Si32 } [PURE] => shape(joined);
    /// Surrounds the input with `value`. `padding` holds the amounts before and after each dimension,
    /// first dimension first. A negative amount crops.
    Pad = pad(input) { padding: I32Array, value: F32 } [PURE] => shape(padded);
}

fn reshaped(op: Reshape<'_>) -> Result<TensorType, OpError> {
    let (input, mut shape) = (op.input().ty(), op.shape());
    let count = product(input.shape().iter().copied())?;
    let open = shape.iter().position(|&size| size == -1);
    let given = || shape.iter().enumerate().filter(|&(dim, _)| Some(dim) != open).map(|(_, &size)| size);
    ensure!(given().all(|size| size >= 0), "needs sizes of 0 or more and at most one -1, but has {shape:?}");
    match (open, product(given())?) {
        (None, held) if held == count => {}
        (Some(_), 0) => bail!("cannot tell what -1 stands for in {shape:?}"),
        (Some(dim), held) if count % held == 0 => shape[dim] = count / held,
        _ => bail!("cannot arrange {count} elements as {shape:?}"),
    }
    Ok(input.with_shape(shape))
}

fn squeezed(op: Squeeze<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    let mut shape = Dims::from(input.shape());
    let size = shape.remove(axis(op.dim(), input.rank())?);
    ensure!(size == 1, "cannot remove dimension {}, whose size is {size}", op.dim());
    Ok(input.with_shape(shape))
}

fn unsqueezed(op: Unsqueeze<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    let mut shape = Dims::from(input.shape());
    let position = axis(op.dim(), input.rank() + 1)?;
    shape.insert(position, 1);
    Ok(input.with_shape(shape))
}

fn transposed(op: Transpose<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    let mut shape = Dims::from(input.shape());
    shape.swap(axis(op.dim0(), input.rank())?, axis(op.dim1(), input.rank())?);
    Ok(input.with_shape(shape))
}

impl Permute<'_> {
    /// The permutation, as positions.
    pub fn order(self) -> Result<Vec<usize>, OpError> {
        let (input, order) = (self.input().ty(), self.permutation());
        ensure!(order.len() == input.rank(), "cannot permute {} dimensions by {order:?}", input.rank());
        forward_axes(order, input.rank())
    }
}

fn permuted(op: Permute<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    Ok(input.with_shape(op.order()?.into_iter().map(|dim| input.dim(dim))))
}

impl Rearrange<'_> {
    /// For each dimension of the result, the dimensions of the input that it merges, outermost first.
    pub fn groups(self) -> Result<Vec<Vec<usize>>, OpError> {
        let (pattern, rank) = (self.pattern(), self.input().ty().rank());
        let (source, target) =
            pattern.split_once("->").ok_or_else(|| op_error!("needs '->' in {pattern:?}"))?;
        let source = named_groups(source)?;
        ensure!(source.iter().all(|group| group.len() == 1), "cannot split a dimension, as {pattern:?} does");
        let mut unused: HashMap<_, _> =
            source.iter().enumerate().map(|(dim, group)| (group[0], dim)).collect();
        ensure!(
            source.len() == rank && unused.len() == rank,
            "needs {rank} distinct names before '->' in {pattern:?}"
        );
        let mut take = |name| {
            unused.remove(name).ok_or_else(|| op_error!("has '{name}' unknown or twice in {pattern:?}"))
        };
        let groups =
            named_groups(target)?.into_iter().map(|group| group.into_iter().map(&mut take).collect());
        let groups = groups.collect::<Result<_, _>>()?;
        ensure!(unused.is_empty(), "leaves out a dimension after '->' in {pattern:?}");
        Ok(groups)
    }
}

/// Reads `a (b c)` as `[[a], [b, c]]`.
fn named_groups(side: &str) -> Result<Vec<Vec<&str>>, OpError> {
    let (mut groups, mut is_inside) = (Vec::new(), false);
    for piece in side.split_inclusive(['(', ')']) {
        let names = piece.trim_end_matches(['(', ')']).split_whitespace();
        ensure!(piece.ends_with(')') == is_inside, "has unmatched or nested parentheses in {side:?}");
        match is_inside {
            true => groups.push(names.collect()),
            false => groups.extend(names.map(|name| vec![name])),
        }
        is_inside = piece.ends_with('(');
    }
    ensure!(!is_inside, "has an unclosed parenthesis in {side:?}");
    Ok(groups)
}

fn rearranged(op: Rearrange<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    let sizes = op.groups()?.into_iter().map(|group| product(group.into_iter().map(|dim| input.dim(dim))));
    Ok(input.with_shape(sizes.collect::<Result<Dims, _>>()?))
}

fn reversed(op: Reverse<'_>) -> Result<TensorType, OpError> {
    forward_axes(op.dimensions(), op.input().ty().rank())?;
    Ok(op.input().ty().clone())
}

/// `input`, with each size multiplied by its factor.
fn scaled(input: &TensorType, factors: &[i64]) -> Result<TensorType, OpError> {
    ensure!(
        factors.len() == input.rank(),
        "needs a factor for each of {} dimensions, but has {factors:?}",
        input.rank()
    );
    let sizes = input.shape().iter().zip(factors).map(|(&size, &factor)| product([size, factor]));
    Ok(input.with_shape(sizes.collect::<Result<Dims, _>>()?))
}

fn stretched(op: Broadcast<'_>) -> Result<TensorType, OpError> {
    let (input, factors) = (op.input().ty(), op.broadcast_dimensions());
    for (dim, (&size, &factor)) in input.shape().iter().zip(factors).enumerate() {
        ensure!(
            factor >= 0 && (factor == 1 || size <= 1),
            "cannot stretch dimension {dim}, of size {size}, by {factor}"
        );
    }
    scaled(input, factors)
}

fn tiled(op: Repeat<'_>) -> Result<TensorType, OpError> {
    repeated_type(op.input().ty(), op.repeat_dimensions())
}

/// The type of `input`, tiled `factors[i]` times along dimension `i`.
pub fn repeated_type(input: &TensorType, factors: &[i64]) -> Result<TensorType, OpError> {
    ensure!(factors.iter().all(|&factor| factor > 0), "needs positive factors, but has {factors:?}");
    scaled(input, factors)
}

fn interleaved(op: RepeatInterleave<'_>) -> Result<TensorType, OpError> {
    ensure!(op.repeats() > 0, "needs at least 1 repeat");
    let input = op.input().ty();
    let dim = axis(op.dim(), input.rank())?;
    Ok(with_dim(input, dim, product([input.dim(dim), op.repeats()])?))
}

fn joined(op: Concat<'_>) -> Result<TensorType, OpError> {
    let first = op.inputs().first().ok_or_else(|| op_error!("needs at least one input"))?.ty();
    let dim = axis(op.dim(), first.rank())?;
    for part in op.inputs().iter().map(|part| part.ty()) {
        let agrees = |other: usize| other == dim || part.dim(other) == first.dim(other);
        let fits = part.rank() == first.rank() && (0..first.rank()).all(agrees);
        ensure!(fits, "cannot join {first} and {part} along dimension {dim}");
    }
    Ok(with_dim(first, dim, sum(op.inputs().iter().map(|part| part.ty().dim(dim)))?))
}

impl Pad<'_> {
    /// The amounts before and after each dimension.
    pub fn amounts(self) -> Vec<(i64, i64)> {
        self.padding().chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
    }
}

fn padded(op: Pad<'_>) -> Result<TensorType, OpError> {
    let (input, given) = (op.input().ty(), op.padding().len());
    ensure!(given == 2 * input.rank(), "needs {} padding amounts, but has {given}", 2 * input.rank());
    let sizes = input.shape().iter().zip(op.amounts()).map(|(size, (before, after))| {
        let padded = size.checked_add(before + after).filter(|&padded| padded >= 0);
        padded.ok_or_else(|| op_error!("cannot pad a dimension of size {size} by {before} and {after}"))
    });
    Ok(input.with_shape(sizes.collect::<Result<Dims, _>>()?))
}
