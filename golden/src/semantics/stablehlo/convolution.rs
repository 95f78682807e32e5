//! Convolutions.

use ttir_ir::OpRef;
use ttir_ir::kinds::{I64, I64Array, I64Elements};
use ttir_stablehlo::kinds::ConvDimensions;
use ttir_stablehlo::ops::{self, DynamicConv};

use super::attributes::{Sliding, mirrored, operand_shape, unsigned};
use crate::formulas::convolution::Convolution;
use crate::{Draw, Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(convolution).adds(Terms::Sum).draws("rhs", |op| filters(*op, &op.dimension_numbers()));
    table.define(dynamic_conv).adds(Terms::Sum).draws("rhs", |op| filters(*op, &op.dimension_numbers()));
}

fn filters(op: OpRef<'_>, dims: &ConvDimensions) -> Draw {
    let mut shape = operand_shape(op, 1);
    shape.remove(dims.kernel_output_feature_dimension as usize);
    Draw::Weights(shape.into_iter().fold(1, usize::saturating_mul))
}

fn convolution<'g>(g: &'g Graph, op: ops::Convolution<'_>) -> Expr<'g> {
    let (convolution, order) = channels_last(g, *op, &op.dimension_numbers());
    convolution.sums(true).unpermute(&order)
}

fn dynamic_conv<'g>(g: &'g Graph, op: DynamicConv<'_>) -> Expr<'g> {
    let (convolution, order) = channels_last(g, *op, &op.dimension_numbers());
    convolution.padded_by(g.operand(op.padding()).at(1, 0)).sums(true).unpermute(&order)
}

/// Either op, whose attributes have the same names, and the dimensions of its result that its sums have.
fn channels_last<'g>(g: &'g Graph, op: OpRef<'_>, dims: &ConvDimensions) -> (Convolution<'g>, Vec<usize>) {
    let order = |first: i64, spatial: &[i64], last: i64| unsigned(&[&[first], spatial, &[last]].concat());
    let [input, weight] = [0, 1].map(|position| g.promoted(op.operands().tensors().at(position)));
    let input = input.permute(&order(
        dims.input_batch_dimension,
        &dims.input_spatial_dimensions,
        dims.input_feature_dimension,
    ));
    let weight = weight.permute(&order(
        dims.kernel_output_feature_dimension,
        &dims.kernel_spatial_dimensions,
        dims.kernel_input_feature_dimension,
    ));
    let weight = mirrored(op).fold(weight, |weight, dim| weight.reverse(dim + 1));
    let sliding = Sliding {
        strides: op.read::<I64Array>("window_strides"),
        input_dilations: op.read::<I64Array>("lhs_dilation"),
        dilations: op.read::<I64Array>("rhs_dilation"),
        padding: op.read::<I64Elements>("padding"),
    };
    let output: Vec<_> =
        dims.output_spatial_dimensions.iter().map(|&dim| g.result_shape(0)[dim as usize]).collect();
    let windows = sliding.windows(&input.shape()[1..1 + output.len()], &weight.shape()[1..], &output);
    let [groups, batch_groups] =
        ["feature_group_count", "batch_group_count"].map(|name| op.read::<I64>(name).unwrap_or(1) as usize);
    let convolution = Convolution { input, weight, windows, groups }.with_batch_groups(batch_groups);
    (
        convolution,
        order(dims.output_batch_dimension, &dims.output_spatial_dimensions, dims.output_feature_dimension),
    )
}
