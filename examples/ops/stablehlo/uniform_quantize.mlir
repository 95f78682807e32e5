// Steps of 0.5, from -65.5 to 62.
func.func @there_and_back(
    %a: tensor<4xf32> {example.value = dense<[0.2, 0.8, -100.0, 100.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.0, 1.0, -65.5, 62.0]> : tensor<4xf32>}) {
  %q = stablehlo.uniform_quantize %a : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:3>>
  %0 = stablehlo.uniform_dequantize %q : (tensor<4x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
