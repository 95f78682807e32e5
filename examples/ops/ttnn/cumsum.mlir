func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.5, -0.5, 0.0], [3.0, 3.25, 7.25]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.cumsum"(%x) <{dim = 1 : si32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
