func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>},
    %index: tensor<2x2xui32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xui32>})
    -> (tensor<2x2xf32> {example.value = dense<[[0.5, 1.5], [0.25, 0.25]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.gather"(%x, %index) <{dim = 1 : si32}> : (tensor<2x3xf32>, tensor<2x2xui32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
