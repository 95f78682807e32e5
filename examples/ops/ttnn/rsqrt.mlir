func.func @values(
    %x: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.0, 1.414214, 1.0, 0.7071068, 0.3333333]> : tensor<5xf32>}) {
  %0 = "ttnn.rsqrt"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
