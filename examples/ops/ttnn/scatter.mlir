func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>},
    %index: tensor<2x2xsi32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xsi32>},
    %source: tensor<2x2xf32> {example.value = dense<[[1.0, -1.0], [2.0, -0.25]]> : tensor<2x2xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[0.5, -2.0, 1.5], [3.0, 2.0, 4.0]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.scatter"(%x, %index, %source) <{dim = 1 : si32, scatter_reduce_type = #ttcore.reduce_type<sum>}> :
      (tensor<2x3xf32>, tensor<2x2xsi32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
