func.func @values(
    %x: tensor<5x!quant.uniform<i32:f32, 0.5:3>> {example.value = dense<[-2, 2, 3, 5, 9]> : tensor<5xi32>},
    %scale: tensor<1xf32> {example.value = dense<[0.5]> : tensor<1xf32>},
    %zero: tensor<1xsi32> {example.value = dense<[3]> : tensor<1xsi32>},
    %new_scale: tensor<1xf32> {example.value = dense<[0.125]> : tensor<1xf32>},
    %new_zero: tensor<1xsi32> {example.value = dense<[-1]> : tensor<1xsi32>})
    -> (tensor<5x!quant.uniform<i32:f32, 0.125:-1>> {example.value = dense<[-21, -5, -1, 7, 23]> : tensor<5xi32>}) {
  %0 = "ttnn.requantize"(%x, %scale, %zero, %new_scale, %new_zero) : (tensor<5x!quant.uniform<i32:f32, 0.5:3>>,
      tensor<1xf32>, tensor<1xsi32>, tensor<1xf32>, tensor<1xsi32>) -> tensor<5x!quant.uniform<i32:f32, 0.125:-1>>
  return %0 : tensor<5x!quant.uniform<i32:f32, 0.125:-1>>
}
