func.func @values(
    %indices: tensor<2x2xui32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xui32>},
    %table: tensor<3x2xf32> {example.value = dense<[[0.0, 0.0], [0.25, 0.25], [0.0, 2.0]]> : tensor<3x2xf32>},
    %gradient: tensor<1x1x4x2xf32> {example.value = dense<[[[[1.25, 1.25], [0.75, 0.5], [-0.75, 2.0], [-0.25,
        -1.25]]]]> : tensor<1x1x4x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[0.75, 0.5], [-1.0, 0.75], [1.25, 1.25]]> : tensor<3x2xf32>}) {
  %0 = "ttnn.embedding_bw"(%indices, %table, %gradient) : (tensor<2x2xui32>, tensor<3x2xf32>, tensor<1x1x4x2xf32>) ->
      tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
