func.func @values(
    %x: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.5, -0.3333333, 2.0, 1.333333, -0.8]> : tensor<5xf32>}) {
  %0 = "ttnn.reciprocal"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
