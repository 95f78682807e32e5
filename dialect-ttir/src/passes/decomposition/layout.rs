//! Convolutions and batch norms, in the one layout that devices take for each.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{Dims, OpRef};

use super::dims::{order_of, other_dims};
use crate::kinds::{I32, I64};
use crate::ops::{BatchNormInference, BatchNormTraining, Conv1d, Conv2d, Conv3d, ConvTranspose2d};
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::product;

/// The attributes that place a convolution's dimensions, in the order of channels last.
const PLACEMENTS: [&str; 6] =
    ["batch_dim", "length_dim", "depth_dim", "height_dim", "width_dim", "channel_dim"];

/// The width of a device's tile.
const TILE: i64 = 32;

/// conv(x, bias) = permute⁻¹(conv(permute(x), permute(bias))), with the channels last
pub(super) fn convolution(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let convolves = op.is::<Conv1d<'_>>()
        || op.is::<Conv2d<'_>>()
        || op.is::<Conv3d<'_>>()
        || op.is::<ConvTranspose2d<'_>>();
    let placed = |name| op.property(name).and(op.read::<I64>(name)).map(|dim| (name, dim));
    let (names, order): (Vec<_>, Dims) =
        (convolves && is_plain(op)).then(|| PLACEMENTS.into_iter().filter_map(placed).unzip())?;
    let (mut operands, shape) =
        (op.operands().to_vec(), permutation::apply(op.result_type(0).shape(), &order));
    (!permutation::is_identity(&order)).then_some(move |b: &mut Rewriter<'_>| {
        // The weight, between the input and the bias, has one layout only.
        for operand in operands.iter_mut().step_by(2) {
            *operand = permute_by(b, *operand, &order)?;
        }
        let conv = reshaped_root(b, &operands, &[shape])?;
        names.into_iter().zip(0_i64..).try_for_each(|(name, dim)| b.set_attr(conv, name, dim))?;
        let result = b.module().op(conv).result(0).id();
        permute_by(b, result, &permutation::inverse(&order))
    })
}

/// A batch norm = the same on `[N, C, H, W]`, with parameters `[1, C, 1, 1]`
pub(super) fn batch_norm(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let normalizes = op.is::<BatchNormInference<'_>>() || op.is::<BatchNormTraining<'_>>();
    let input = (normalizes && is_plain(op)).then(|| op.operands().tensors().at(0).ty())?;
    let dim = input.axis(op.read::<I32>("dimension")?)?;
    let others = other_dims(input, &[dim]);
    let order = order_of(&[&others[..1], &[dim], &others[1..]]);
    let ordered = permutation::apply(input.shape(), &order);
    let mut shapes = vec![Dims::from_slice(&[1, input.dim(dim), 1, 1]); op.operands().len()];
    shapes[0] = as_images(&ordered)?;
    let has_shapes = op.operands().tensors().iter().zip(&shapes).all(|(x, shape)| x.shape() == &shape[..]);
    let (mut operands, result_count) = (op.operands().to_vec(), op.results().len());
    (dim != 1 || !has_shapes).then_some(move |b: &mut Rewriter<'_>| {
        operands[0] = permute_by(b, operands[0], &order)?;
        for (operand, shape) in operands.iter_mut().zip(&shapes) {
            *operand = reshape_to(b, *operand, shape)?;
        }
        let norm = reshaped_root(b, &operands, &shapes[..result_count])?;
        b.set_attr(norm, "dimension", 1)?;
        let mut results = b.module().op(norm).results().to_vec();
        results[0] = reshape_to(b, results[0], &ordered)?;
        results[0] = permute_by(b, results[0], &permutation::inverse(&order))?;
        results
            .into_iter()
            .enumerate()
            .map(|(index, x)| as_result(b, x, index))
            .collect::<Result<Vec<_>, _>>()
    })
}

/// `[N, C, ..]` as `[N, C, H, W]`. A sequence is cut into rows that fill tiles, if it can be.
fn as_images(shape: &[i64]) -> Option<Dims> {
    let (samples, spatial) = shape.split_at_checked(2)?;
    let image = match *spatial {
        [] => [1, 1],
        [length] if length % TILE == 0 => [length / TILE, TILE],
        [length] => [length, 1],
        [ref rows @ .., width] => [product(rows.iter().copied()).ok()?, width],
    };
    Some(samples.iter().copied().chain(image).collect())
}
