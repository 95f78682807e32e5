func.func @values(
    %x: tensor<5x!quant.uniform<i32:f32, 0.5:3>> {example.value = dense<[-2, 2, 3, 5, 9]> : tensor<5xi32>},
    %scale: tensor<1xf32> {example.value = dense<[0.5]> : tensor<1xf32>},
    %zero: tensor<1xsi32> {example.value = dense<[3]> : tensor<1xsi32>})
    -> (tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 1.0, 3.0]> : tensor<5xf32>}) {
  %0 = "ttnn.dequantize"(%x, %scale, %zero) : (tensor<5x!quant.uniform<i32:f32, 0.5:3>>, tensor<1xf32>,
      tensor<1xsi32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
