// Doubling the scale halves each value: 1.5 and 2.5 round to 2, and then the zero point is added.
func.func @coarser(%q: tensor<3x!quant.uniform<i8:f32, 0.1>> {example.value = dense<[3, 5, -128]> : tensor<3xi8>})
    -> (tensor<3x!quant.uniform<u8:f32, 0.2:10>> {example.value = dense<[12, 12, 0]> : tensor<3xui8>}) {
  %0 = "ttir.requantize"(%q)
      : (tensor<3x!quant.uniform<i8:f32, 0.1>>) -> tensor<3x!quant.uniform<u8:f32, 0.2:10>>
  return %0 : tensor<3x!quant.uniform<u8:f32, 0.2:10>>
}
