func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-0.75, -0.25, 0.0, 0.5, 1.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.8480621, -0.2526803, 0.0, 0.5235988, 1.570796]> : tensor<5xf32>}) {
  %0 = "ttnn.asin"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
