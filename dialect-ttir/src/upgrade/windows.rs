//! `convolution` and `pooling`, which had StableHLO's meaning and took any layout.

use ttir_ir::{Dims, OpError, ValueId, bail, ensure, op_error};

use super::dims::{all_but, order_from, sizes};
use super::old_op::OldOp;
use crate::passes::support::*;
use crate::prelude::*;
use crate::shapes::{forward_axes, product};

/// A convolution of today's kind, between permutes that put the channels last and back.
pub(super) fn convolution(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let (&[x, weight] | &[x, weight, _]) = &op.inputs[..] else {
        bail!("it needs an input, a weight and at most a bias")
    };
    let (layout, result) = (op.take_text("convolution_layout")?, op.result_type()?);
    let order = |fields| layout_order(&layout, fields, result.rank());
    let input_order = order(["input_batch", "input_spatial_dimensions", "input_feature"])?;
    let weight_order = order(["kernel_output_feature", "kernel_input_feature", "kernel_spatial_dimensions"])?;
    let result_order = order(["output_batch", "output_spatial_dimensions", "output_feature"])?;
    let axes = result.rank() - 2;
    ensure!(
        (1..=3).contains(&axes),
        "it has {axes} spatial dimensions, and today's convolutions have 1 to 3"
    );
    ensure!(op.take_int("batch_group_count")? == 1, "no convolution has a 'batch_group_count' today");

    let (mut x, mut weight) = (permute_by(op, x, &input_order)?, permute_by(op, weight, &weight_order)?);
    ensure!(
        [type_of(op, x)?.rank(), type_of(op, weight)?.rank()] == [result.rank(); 2],
        "its operands differ in rank from {result}"
    );
    let reversal = op.take_list("window_reversal", axes, 0)?;
    let reversed: Dims = (2..).zip(reversal).filter(|&(_, flag)| flag != 0).map(|(dim, _)| dim).collect();
    if !reversed.is_empty() {
        weight = op.reverse(weight, &reversed)?;
    }
    for (dim, factor) in (1..).zip(op.take_list("input_dilation", axes, 1)?) {
        x = spread(op, x, dim, factor)?;
    }
    let mut dilation = op.take_list("weight_dilation", axes, 1)?;
    if axes == 3 {
        // `conv3d` has no dilation.
        for (dim, factor) in (2..).zip(std::mem::take(&mut dilation)) {
            weight = spread(op, weight, dim, factor)?;
        }
    }
    let mut padding = op.take_list("padding", 2 * axes, 0)?;
    if padding.iter().any(|&amount| amount < 0) {
        x = op.pad(x, &[&[0, 0], &padding[..], &[0, 0]].concat(), 0.0)?;
        padding.fill(0);
    }

    let mut operands = vec![x, weight];
    if let Some(&bias) = op.inputs.get(2) {
        let mut shape = Dims::from_elem(1, result.rank());
        shape[axes + 1] = result.dim(result_order[axes + 1]);
        operands.push(reshape_to(op, bias, &shape)?);
    }
    let options = sliding(op.take_list("window_strides", axes, 1)?, dilation, &padding);
    let options = options.attr("groups", op.take_int("feature_group_count")?).output(result.element());
    let convolved = build_one(op, &format!("ttir.conv{axes}d"), &operands, options)?;
    Ok(vec![permute_by(op, convolved, &permutation::inverse(&result_order))?])
}

/// The dimensions that `fields` name in `#ttir<convolution_layout input_batch = 0, ... = 2x3>`.
fn layout_order(layout: &str, fields: [&str; 3], rank: usize) -> Result<Dims, OpError> {
    let mut order = Dims::new();
    for field in fields {
        let mut entries = layout.split([',', '>']).filter_map(|entry| entry.split_once('='));
        let entry = entries.find(|(key, _)| key.split_whitespace().next_back() == Some(field));
        let dims: Option<Dims> =
            entry.and_then(|(_, dims)| dims.split('x').map(|dim| dim.trim().parse().ok()).collect());
        order.extend(dims.ok_or_else(|| op_error!("its 'convolution_layout' gives no '{field}'"))?);
    }
    let is_permutation = order.len() == rank && forward_axes(&order, rank).is_ok();
    ensure!(is_permutation, "its layout {order:?} does not name each of {rank} dimensions");
    Ok(order)
}

/// `x` with `factor - 1` zeros between neighbours along `dim`.
fn spread(op: &mut OldOp<'_>, x: ValueId, dim: usize, factor: i64) -> Result<ValueId, OpError> {
    ensure!(factor > 0, "it needs positive dilations, but has {factor}");
    let mut shape = Dims::from(type_of(op, x)?.shape());
    if factor == 1 || shape[dim] <= 1 {
        return Ok(x);
    }
    let cells = op.reshape(
        x,
        &[product(shape[..=dim].iter().copied())?, 1, product(shape[dim + 1..].iter().copied())?],
    )?;
    let cells = op.pad(cells, &[0, 0, 0, factor - 1, 0, 0], 0.0)?;
    shape[dim] = product([shape[dim], factor])?;
    let wide = op.reshape(cells, &shape)?;
    slice_along(op, wide, dim, [0, shape[dim] - factor + 1, 1])
}

/// The attributes of a sliding window. `padding` has a pair for each dimension, as it had then.
fn sliding(strides: Dims, dilations: Dims, padding: &[i64]) -> Options {
    let side = |first: usize| padding.iter().copied().skip(first).step_by(2);
    let options =
        Options::new().attr("stride", strides).attr("padding", side(0).chain(side(1)).collect::<Dims>());
    if dilations.is_empty() { options } else { options.attr("dilation", dilations) }
}

/// A `pooling` op, seen as one over images.
struct Pool {
    method: String,
    rank: usize,
    /// The dimensions that it slides along, of which there are at most two.
    spatial: Vec<usize>,
    kernel: Dims,
    sliding: Options,
}

/// A pool over images for each input.
pub(super) fn pooling(op: &mut OldOp<'_>) -> Result<Vec<ValueId>, OpError> {
    let pool = Pool::read(op)?;
    op.inputs.clone().into_iter().map(|x| pool.apply(op, x)).collect()
}

impl Pool {
    fn read(op: &mut OldOp<'_>) -> Result<Self, OpError> {
        let method = op.take_text("pooling_method")?;
        let method = method.split(|mark: char| !mark.is_alphabetic()).rfind(|word| !word.is_empty());
        let window = op.take_ints("window_dimensions")?;
        let rank = window.len();
        let (strides, dilations) =
            (op.take_list("window_strides", rank, 1)?, op.take_list("window_dilations", rank, 1)?);
        let padding = op.take_list("padding", 2 * rank, 0)?;
        let is_dense = op.take_list("base_dilations", rank, 1)?.iter().all(|&factor| factor == 1);
        ensure!(is_dense, "no pool has 'base_dilations' today");

        let slides =
            |&dim: &usize| [window[dim], strides[dim]] != [1, 1] || padding[2 * dim..][..2] != [0, 0];
        let spatial: Vec<_> = (0..rank).filter(slides).collect();
        ensure!(
            spatial.len() <= 2,
            "it slides along {} dimensions, and today's pools along 2",
            spatial.len()
        );
        let on_images =
            |list: &[i64]| sizes(list, &spatial).into_iter().chain([1, 1]).take(2).collect::<Dims>();
        let padding = spatial.iter().flat_map(|&dim| [padding[2 * dim], padding[2 * dim + 1]]).chain([0; 4]);
        let sliding = sliding(on_images(&strides), on_images(&dilations), &padding.take(4).collect::<Dims>());
        let kernel = on_images(&window);
        Ok(Self { method: method.unwrap_or_default().to_owned(), rank, spatial, kernel, sliding })
    }

    /// The first dimension that it does not slide along is the batch, and the others are the channels.
    fn apply(&self, op: &mut OldOp<'_>, x: ValueId) -> Result<ValueId, OpError> {
        let input = type_of(op, x)?;
        ensure!(input.rank() == self.rank, "its window has {} dimensions, unlike {input}", self.rank);
        let others = all_but(self.rank, &self.spatial);
        let (batch, channels) = others.split_at(others.len().min(1));
        let order = order_from(batch.iter().chain(&self.spatial).chain(channels));
        let count = |dims| product(sizes(input.shape(), dims));
        let side = |index: usize| self.spatial.get(index).map_or(1, |&dim| input.dim(dim));
        let images = permute_by(op, x, &order)?;
        let images = reshape_to(op, images, &[count(batch)?, side(0), side(1), count(channels)?])?;

        let pooled = self.reduce(op, images)?;
        let mut shape = permutation::apply(input.shape(), &order);
        shape[batch.len()..][..self.spatial.len()]
            .copy_from_slice(&type_of(op, pooled)?.shape()[1..][..self.spatial.len()]);
        let pooled = reshape_to(op, pooled, &shape)?;
        permute_by(op, pooled, &permutation::inverse(&order))
    }

    fn reduce(&self, op: &mut OldOp<'_>, images: ValueId) -> Result<ValueId, OpError> {
        let options = self.sliding.clone();
        let name = match self.method.as_str() {
            "Max" => "ttir.max_pool2d",
            "Average" => "ttir.avg_pool2d",
            "Sum" => {
                // Scaling an average would round twice.
                let ty = type_of(op, images)?;
                let weight = ty.with_shape([ty.dim(3), 1, self.kernel[0], self.kernel[1]]);
                let ones = op.with(Options::new().output(&weight)).ones(weight.shape())?;
                return build_one(op, "ttir.conv2d", &[images, ones], options.attr("groups", ty.dim(3)));
            }
            other => bail!("it has the unknown method '{other}'"),
        };
        build_one(op, name, &[images], options.attr("kernel", self.kernel.clone()).attr("ceil_mode", false))
    }
}
