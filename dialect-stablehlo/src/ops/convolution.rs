//! Convolutions.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;
use crate::syntax::window;

ops! {
    /// Builders of convolutions.
    pub trait ConvolutionOps in "stablehlo";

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
    } [PURE] => format("`(` operands `)` `dim_numbers` `=` bare($dimension_numbers) `,` `window` `=`
                custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)
                attr-dict `:` functional-type(operands, results)"),
        directive("Window", window::parse, window::print), format_only_if(window::has_padding_in_pairs);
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
    } [PURE];
}
