// The operands give each column its scale and zero point. Those in the type are not read.
func.func @columns(%x: tensor<2x2xf32> {example.value = dense<[[1.0, 1.0], [100.0, -8.0]]> : tensor<2x2xf32>},
    %scale: tensor<2xf32> {example.value = dense<[0.5, 0.25]> : tensor<2xf32>},
    %zero: tensor<2xi32> {example.value = dense<[0, 10]> : tensor<2xi32>})
    -> (tensor<2x2x!quant.uniform<i8:f32, 1.0>> {example.value = dense<[[2, 14], [127, -22]]> : tensor<2x2xi8>}) {
  %0 = "ttir.quantize_unrolled"(%x, %scale, %zero) <{axis = 1 : i32}>
      : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xi32>) -> tensor<2x2x!quant.uniform<i8:f32, 1.0>>
  return %0 : tensor<2x2x!quant.uniform<i8:f32, 1.0>>
}
