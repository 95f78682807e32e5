func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-0.75, -0.25, 0.0, 0.5, 1.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.418858, 1.823477, 1.570796, 1.047198, 0.0]> : tensor<5xf32>}) {
  %0 = "ttnn.acos"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
