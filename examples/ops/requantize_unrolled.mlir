// (q - 1) * 2 + 5, saturated.
func.func @finer(%q: tensor<3x!quant.uniform<i8:f32, 1.0>> {example.value = dense<[1, -4, 100]> : tensor<3xi8>},
    %in_scale: tensor<f32> {example.value = dense<0.5> : tensor<f32>},
    %in_zero: tensor<i32> {example.value = dense<1> : tensor<i32>},
    %out_scale: tensor<f32> {example.value = dense<0.25> : tensor<f32>},
    %out_zero: tensor<i32> {example.value = dense<5> : tensor<i32>})
    -> (tensor<3x!quant.uniform<i8:f32, 1.0>> {example.value = dense<[5, -5, 127]> : tensor<3xi8>}) {
  %0 = "ttir.requantize_unrolled"(%q, %in_scale, %in_zero, %out_scale, %out_zero)
      : (tensor<3x!quant.uniform<i8:f32, 1.0>>, tensor<f32>, tensor<i32>, tensor<f32>, tensor<i32>) -> tensor<3x!quant.uniform<i8:f32, 1.0>>
  return %0 : tensor<3x!quant.uniform<i8:f32, 1.0>>
}
