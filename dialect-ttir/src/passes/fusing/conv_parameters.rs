//! Shifts and scales of each channel, moved into the bias and the weight of the convolution before them.

use std::collections::BTreeMap;

use ttir_ir::dialects::Func;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Attr, AttrConstraint, Module, Traits, ValueRef, View};

use super::convolution::{Convolution, convolution_and_channels};
use super::matching::{is_uniform_float, only_along, output};
use super::reuse::{Template, absorb_operand};
use crate::kinds::ArgumentType;
use crate::ops::{Add, BatchNormInference, Conv2d, Conv3d, Multiply};
use crate::passes::support::{filled, reshape_to};
use crate::prelude::*;

/// How many values a weight may be computed from. The limit keeps the pass linear.
const MAX_WEIGHT_GRAPH: usize = 256;

pub(super) fn biases() -> Patterns {
    Patterns::new().add(absorb_shift)
}

pub(super) fn scales() -> Patterns {
    Patterns::new().add(absorb_scale).add(expand_batch_norm)
}

/// Marks the arguments that are the weights of convolutions, which later stages keep on the host.
pub(super) fn mark_weights(module: &mut Module) {
    let convolutions = module.root().walk().filter(|op| op.is::<Conv2d<'_>>() || op.is::<Conv3d<'_>>());
    let mut weights = BTreeMap::<_, Vec<_>>::new();
    for (function, index) in convolutions.filter_map(|op| as_argument(op.operand(1))) {
        weights.entry(function.id()).or_default().push(index);
    }
    for (function, indices) in weights {
        let old = Func::wrap(module.op(function));
        let mut all: Vec<_> = (0..old.input_types().len()).map(|index| old.argument_attrs(index)).collect();
        for index in indices {
            all[index] = module.context_mut().dict_with(all[index], "ttir.conv2d_weight", Some(Attr::UNIT));
        }
        module.set_argument_attrs(function, &all);
    }
}

/// conv(x, w, b) + c = conv(x, w, b + c)
fn absorb_shift(op: Add<'_>) -> Option<impl Edit + use<>> {
    let (conv, shift) = convolution_and_channels(*op)?;
    let (op, shape, shift, bias) =
        (conv.op.id(), conv.channel_shape(), shift.id(), conv.bias.map(|bias| bias.id()));
    Some(move |b: &mut Rewriter<'_>| {
        let shift = reshape_to(b, shift, &shape)?;
        let bias = bias.map_or(Ok(shift), |bias| b.add(bias, shift))?;
        absorb_operand(b, op, "bias", bias)
    })
}

/// conv(x, w, b) * s = conv(x, w * s, b * s), which pays when the products are computed only once.
fn absorb_scale(op: Multiply<'_>) -> Option<impl Edit + use<>> {
    let (conv, scale) = convolution_and_channels(*op)?;
    is_same_in_every_run(conv.op.operands().iter().skip(1).chain([*scale])).then_some(())?;
    let weight_shape = only_along(conv.weight.shape(), |dim| dim == usize::from(conv.is_transposed()));
    let (scaled, bias_shape, scale) = (Template::of(conv.op), conv.channel_shape(), scale.id());
    let mut operands = conv.op.operands().to_vec();
    Some(move |b: &mut Rewriter<'_>| {
        // The reshape refuses a transposed convolution in groups, whose weight has no such dimension.
        for (parameter, shape) in operands[1..].iter_mut().zip([weight_shape, bias_shape]) {
            let scale = reshape_to(b, scale, &shape)?;
            *parameter = b.multiply(*parameter, scale)?;
        }
        scaled.build(b, &operands)
    })
}

/// batch_norm(y) = y * s + (offset - mean * s), with s = scale / sqrt(variance + ε). The convolution that
/// makes y then absorbs both.
fn expand_batch_norm(op: BatchNormInference<'_>) -> Option<impl Edit + use<>> {
    let conv = Convolution::behind(op.operand()).filter(|_| is_uniform_float(*op))?;
    let parameters = [op.scale(), op.offset(), op.mean(), op.variance()];
    let is_per_channel = op.operand().ty().axis(op.dimension())? == conv.sliding.images.channel_dim();
    let fixed = conv.op.operands().iter().skip(1).chain(parameters.map(|parameter| *parameter));
    (is_per_channel && is_same_in_every_run(fixed)).then_some(())?;
    let (y, ty, epsilon) =
        (op.operand().id(), output(*op).ty().with_shape(conv.channel_shape()), op.epsilon());
    let parameters = parameters.map(|parameter| parameter.id());
    Some(move |b: &mut Rewriter<'_>| {
        let [scale, offset, mean, variance] =
            parameters.map(|parameter| reshape_to(b, parameter, ty.shape()));
        let epsilon = filled(b, &ty, epsilon)?;
        let deviation = b.add(variance?, epsilon).and_then(|sum| b.sqrt(sum))?;
        let scale = b.div(scale?, deviation)?;
        let shift = b.multiply(mean?, scale).and_then(|scaled_mean| b.subtract(offset?, scaled_mean))?;
        b.multiply(y, scale).and_then(|scaled| b.add(scaled, shift))
    })
}

/// Whether `values` depend only on constants, and on arguments that are marked as constants or parameters.
fn is_same_in_every_run<'m>(values: impl Iterator<Item = ValueRef<'m>>) -> bool {
    let mut open: Vec<_> = values.collect();
    for _ in 0..MAX_WEIGHT_GRAPH {
        let Some(value) = open.pop() else { return true };
        match value.defining_op() {
            Some(op) if op.has(Traits::PURE) && !op.has(Traits::NON_CACHEABLE) => open.extend(op.operands()),
            None if matches!(role(value), Some(ArgumentType::Constant | ArgumentType::Parameter)) => {}
            _ => return false,
        }
    }
    false
}

/// The function whose argument `value` is, and which one.
fn as_argument(value: ValueRef<'_>) -> Option<(Func<'_>, usize)> {
    Some((value.block().filter(|block| block.is_entry())?.parent_op()?.cast()?, value.argument_index()?))
}

fn role(argument: ValueRef<'_>) -> Option<ArgumentType> {
    let (function, index) = as_argument(argument)?;
    let context = function.context();
    ArgumentType::read(context, context.dict_get(function.argument_attrs(index), "ttcore.argument_type")?)
}
