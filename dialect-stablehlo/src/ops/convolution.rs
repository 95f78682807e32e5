//! Convolutions.

use ttir_ir::kinds::*;
use ttir_ir::{
    DYNAMIC, DenseElements, Dims, ElementType, OpError, OpRef, TensorRef, TensorType, ensure, ops,
};

use crate::contraction::check_precisions;
use crate::elements::classes::{ANY_OR_PER_AXIS, INTEGER};
use crate::elements::{check_quantized_product, ensure_one_element, quantized};
use crate::kinds::*;
use crate::operands::result_of;
use crate::rules::Rules;
use crate::shapes::{
    constant_integers, distinct_axes, ensure_static_shape, is_multiple, resize, shaped, show, sizes_agree,
};
use crate::syntax::window as window_syntax;
use crate::window::{WindowAttrs, WindowDim, window_counts};

ops! {
    /// Builders of convolutions.
    pub trait ConvolutionOps in "stablehlo" on crate::Stablehlo;

    /// The products of the kernel `rhs` with each position of a window that slides over `lhs`. Either the
    /// features or the batch may be split into groups, each with its own part of the kernel.
    Convolution = convolution(lhs, rhs) {
        window_strides: Option<I64Array>,
        padding: Option<I64Elements>,
        lhs_dilation: Option<I64Array>,
        rhs_dilation: Option<I64Array>,
        window_reversal: Option<BoolArray>,
        dimension_numbers: ConvDimensions,
        feature_group_count: I64,
        batch_group_count: I64,
        precision_config: Option<Precisions>,
    } [PURE] => gives_shape(convolved), over(ANY_OR_PER_AXIS), verify(element_types_fit),
        format("`(` operands `)` `dim_numbers` `=` bare($dimension_numbers) `,` `window` `=`
                custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)
                attr-dict `:` functional-type(operands, results)"),
        directive("Window", window_syntax::parse, window_syntax::print),
        format_only_if(window_syntax::has_padding_in_pairs);
    /// `convolution` with padding that is a value.
    DynamicConv = dynamic_conv(lhs, rhs, padding) {
        window_strides: Option<I64Array>,
        lhs_dilation: Option<I64Array>,
        rhs_dilation: Option<I64Array>,
        window_reversal: Option<BoolArray>,
        dimension_numbers: ConvDimensions,
        feature_group_count: I64,
        batch_group_count: I64,
        precision_config: Option<Precisions>,
    } [PURE] => gives_shape(convolved_with_padding), over(ANY_OR_PER_AXIS), verify(element_types_fit);
}

impl Convolution<'_> {
    /// The window along each spatial dimension. It is an error only for an op that does not verify.
    pub fn window(self) -> Result<Vec<WindowDim>, OpError> {
        window_of(*self, &self.dimension_numbers(), self.padding())
    }
}

fn window_of(
    op: OpRef<'_>,
    dims: &ConvDimensions,
    padding: Option<DenseElements>,
) -> Result<Vec<WindowDim>, OpError> {
    let kernel = [dims.kernel_input_feature_dimension, dims.kernel_output_feature_dimension];
    let kernel = sizes_by_role(
        "kernel",
        op.operands().tensors().at(1).shape(),
        kernel,
        &dims.kernel_spatial_dimensions,
    )?;
    let attrs = WindowAttrs {
        sizes: &kernel[2..],
        strides: op.read::<I64Array>("window_strides"),
        padding,
        base_dilations: ("lhs_dilation", op.read::<I64Array>("lhs_dilation")),
        window_dilations: ("rhs_dilation", op.read::<I64Array>("rhs_dilation")),
        reversal: op.read::<BoolArray>("window_reversal"),
    };
    attrs.resolve() // C2 to C9
}

/// The positions of the two dimensions `others` and then of the spatial ones, which must be all `rank`.
fn positions_by_role(
    tensor: &str,
    rank: usize,
    others: [i64; 2],
    spatial: &[i64],
) -> Result<Vec<usize>, OpError> {
    let (name, count) = (format!("{tensor} dimensions"), spatial.len() + 2);
    ensure!(count == rank, "gives roles to {count} {name}, but has operands of rank {rank}"); // C12, C17, C19
    distinct_axes(&[(&name, &others), (&name, spatial)], rank) // C13, C18, C20
}

fn sizes_by_role(tensor: &str, shape: &[i64], others: [i64; 2], spatial: &[i64]) -> Result<Dims, OpError> {
    Ok(positions_by_role(tensor, shape.len(), others, spatial)?
        .into_iter()
        .map(|position| shape[position])
        .collect())
}

fn convolved(op: Convolution<'_>) -> Result<TensorType, OpError> {
    let groups = [op.batch_group_count(), op.feature_group_count()];
    convolved_type(*op, &op.dimension_numbers(), groups, &op.window()?)
}

fn convolved_with_padding(op: DynamicConv<'_>) -> Result<TensorType, OpError> {
    let dims = op.dimension_numbers();
    let shape = [dims.kernel_spatial_dimensions.len() as i64, 2];
    INTEGER.check("'padding'", op.padding())?;
    ensure_static_shape("'padding'", op.padding(), &shape)?;
    let amounts = constant_integers(op.padding(), 2 * dims.kernel_spatial_dimensions.len());
    let padding = amounts
        .and_then(|amounts| DenseElements::from_i64s(TensorType::new(shape, ElementType::I64), amounts));
    let (is_known, mut window) = (padding.is_some(), window_of(*op, &dims, padding)?);
    if !is_known {
        window.iter_mut().for_each(|dim| dim.size = DYNAMIC);
    }
    convolved_type(*op, &dims, [op.batch_group_count(), op.feature_group_count()], &window)
}

fn convolved_type(
    op: OpRef<'_>,
    dims: &ConvDimensions,
    [batch_groups, feature_groups]: [i64; 2],
    window: &[WindowDim],
) -> Result<TensorType, OpError> {
    let [lhs, rhs] = [0, 1].map(|index| op.operands().tensors().at(index));
    let rank = lhs.ty().rank();
    ensure!(
        rank == rhs.ty().rank(),
        "needs operands of one rank, but has {} and {}",
        show(lhs.shape()),
        show(rhs.shape())
    ); // C1
    let input = [dims.input_batch_dimension, dims.input_feature_dimension];
    let input = sizes_by_role("input", lhs.shape(), input, &dims.input_spatial_dimensions)?;
    let output = [dims.output_batch_dimension, dims.output_feature_dimension];
    let output = positions_by_role("output", rank, output, &dims.output_spatial_dimensions)?;
    // Making `window` has checked the kernel's dimensions.
    let [kernel_inputs, outputs] =
        [dims.kernel_input_feature_dimension, dims.kernel_output_feature_dimension]
            .map(|dim| rhs.ty().dim(dim));
    check_precisions(op.read::<Precisions>("precision_config"))?; // C24

    ensure!(batch_groups > 0 && feature_groups > 0, "needs group counts above 0"); // C21, C22
    ensure!(
        batch_groups == 1 || feature_groups == 1,
        "cannot have groups of both the batch and the features"
    ); // C23
    let per_group = |what: &str, size: i64, groups: i64| {
        ensure!(is_multiple(size, groups), "cannot split {size} {what} into {groups} groups");
        resize(size, |size| size / i128::from(groups))
    };
    let batch = per_group("batch entries", input[0], batch_groups)?; // C10
    let inputs = per_group("input features", input[1], feature_groups)?; // C11
    per_group("output features", outputs, batch_groups * feature_groups)?; // C15, C16
    ensure!(
        sizes_agree(inputs, kernel_inputs),
        "has {inputs} input features per group, but a kernel for {kernel_inputs}"
    ); // C14

    let mut shape = Dims::from_elem(0, rank);
    let sizes = [batch, outputs].into_iter().chain(window_counts(window, &input[2..])?);
    output.into_iter().zip(sizes).for_each(|(position, size)| shape[position] = size); // C25
    Ok(shaped(lhs, shape))
}

fn element_types_fit(op: OpRef<'_>) -> Result<(), OpError> {
    let ([lhs, rhs], result) = ([0, 1].map(|index| op.operands().tensors().at(index)), result_of(op));
    check_quantized_product([lhs, rhs, result])?; // C28, C31 to C34
    let is_f8 = |tensor: TensorRef<'_>| tensor.element().is_float() && tensor.element().width() == Some(8);
    // The formats of 8 bits are made to be mixed.
    if quantized(rhs).is_none() && !(is_f8(lhs) && is_f8(rhs)) {
        ensure_one_element([lhs, rhs])?; // C27
    }
    let dims = op.read::<ConvDimensions>("dimension_numbers").unwrap_or_default();
    for (tensor, features) in
        [(rhs, dims.kernel_output_feature_dimension), (result, dims.output_feature_dimension)]
    {
        let is_per_feature =
            quantized(tensor).and_then(|it| it.axis).is_none_or(|axis| axis as i64 == features);
        ensure!(is_per_feature, "can quantize per axis only along the output features"); // C29, C30
    }
    Ok(())
}
