// (q - 3) / 4.
func.func @whole(%q: tensor<2x!quant.uniform<i8:f32, 1.0>> {example.value = dense<[-5, 4]> : tensor<2xi8>},
    %scale: tensor<1xf32> {example.value = dense<[0.25]> : tensor<1xf32>},
    %zero: tensor<1xi32> {example.value = dense<[3]> : tensor<1xi32>})
    -> (tensor<2xf32> {example.value = dense<[-2.0, 0.25]> : tensor<2xf32>}) {
  %0 = "ttir.dequantize_unrolled"(%q, %scale, %zero)
      : (tensor<2x!quant.uniform<i8:f32, 1.0>>, tensor<1xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
