// (q - 3) / 2.
func.func @values()
    -> (tensor<4xf32> {example.value = dense<[0.0, 0.5, -65.5, 62.0]> : tensor<4xf32>}) {
  %q = "stablehlo.constant"() <{value = dense<[3, 4, -128, 127]> : tensor<4xi8>}> : () ->
      tensor<4x!quant.uniform<i8:f32, 0.5:3>>
  %0 = stablehlo.uniform_dequantize %q : (tensor<4x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
