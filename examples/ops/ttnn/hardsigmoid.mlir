func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-5.0, -1.0, 0.0, 1.5, 6.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.0, 0.3333333, 0.5, 0.75, 1.0]> : tensor<5xf32>}) {
  %0 = "ttnn.hardsigmoid"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
