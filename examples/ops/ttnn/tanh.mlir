func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.9866143, -0.4621172, 0.0, 0.635149, 0.9950548]> : tensor<5xf32>}) {
  %0 = "ttnn.tanh"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
