func.func @values(
    %x: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.5, 0.7071068, 1.0, 1.414214, 3.0]> : tensor<5xf32>}) {
  %0 = "ttnn.sqrt"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
