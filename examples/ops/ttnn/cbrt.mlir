func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.357209, -0.7937005, 0.0, 0.9085603, 1.44225]> : tensor<5xf32>}) {
  %0 = "ttnn.cbrt"(%x) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
