func.func @values(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.5, 0.5], [-0.25, 0.75]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.5, -0.75], [-1.5, 2.0]]]]> : tensor<1x1x2x2xf32>},
    %value: tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, -0.25], [-1.25, 0.5]]]]> : tensor<1x1x2x2xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, -0.25], [-0.8829769, 0.377659]]]]> : tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.sdpa_fw"(%query, %key, %value) : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) ->
      tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}
