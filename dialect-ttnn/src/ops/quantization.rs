//! Uniform quantization: a stored integer `q` stands for `(q - zero_point) * scale`.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of conversions to and from quantized types.
    pub trait QuantizationOps in "ttnn" on crate::Ttnn;

    /// `x / scale + zero_point`, rounded to an integer. There is one scale and zero point, or one for each position
    /// along `axis`.
    Quantize = quantize(input, scale, zero_point) { axis: Option<I32>, output_dtype: Option<DataType> } [PURE]
        => like("ttir.quantize_unrolled");

    /// `(q - zero_point) * scale`, with parameters as for `quantize`.
    Dequantize = dequantize(input, scale, zero_point) { axis: Option<I32>, output_dtype: Option<DataType> } [PURE]
        => like("ttir.dequantize_unrolled");

    /// A `dequantize` with the `in_` parameters, and then a `quantize` with the `out_` ones.
    Requantize = requantize(input, in_scale, in_zero_point, out_scale, out_zero_point) {
        axis: Option<I32>, output_dtype: Option<DataType>,
    } [PURE] => like("ttir.requantize_unrolled");
}
