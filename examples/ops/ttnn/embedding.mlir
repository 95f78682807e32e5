func.func @values(
    %indices: tensor<2x2xui32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xui32>},
    %table: tensor<3x2xf32> {example.value = dense<[[0.0, 0.0], [0.25, 0.25], [0.0, 2.0]]> : tensor<3x2xf32>})
    -> (tensor<2x2x2xf32> {example.value = dense<[[[0.0, 2.0], [0.0, 0.0]], [[0.25, 0.25], [0.25, 0.25]]]> :
        tensor<2x2x2xf32>}) {
  %0 = "ttnn.embedding"(%indices, %table) : (tensor<2x2xui32>, tensor<3x2xf32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}
