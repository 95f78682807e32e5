func.func @values(
    %gradient: tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.25, 0.5], [-1.75, -1.25]]]]> : tensor<1x1x2x2xf32>},
    %output: tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, -0.25], [-0.8829769, 0.377659]]]]> :
        tensor<1x1x2x2xf32>},
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.5, 0.5], [-0.25, 0.75]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.5, -0.75], [-1.5, 2.0]]]]> : tensor<1x1x2x2xf32>},
    %value: tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, -0.25], [-1.25, 0.5]]]]> : tensor<1x1x2x2xf32>},
    %log_sums: tensor<1x1x2x32xf32> {example.value = dense<[[[[0.265165, 0.265165, 0.265165, 0.265165, 0.265165,
        0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165,
        0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165, 0.265165,
        0.265165, 0.265165, 0.265165, 0.265165, 0.265165], [1.503901, 1.503901, 1.503901, 1.503901, 1.503901,
        1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901,
        1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901, 1.503901,
        1.503901, 1.503901, 1.503901, 1.503901, 1.503901]]]]> : tensor<1x1x2x32xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.0, 0.0], [-0.2895874, 0.7963653]]]]> : tensor<1x1x2x2xf32>},
        tensor<1x1x2x2xf32> {example.value = dense<[[[[0.07239684, -0.2171905], [-0.07239684, 0.2171905]]]]> :
        tensor<1x1x2x2xf32>}, tensor<1x1x2x2xf32> {example.value = dense<[[[[-0.5354624, 0.2960983], [-1.464538,
        -1.046098]]]]> : tensor<1x1x2x2xf32>}) {
  %0:3 = "ttnn.sdpa_bw"(%gradient, %output, %query, %key, %value, %log_sums) <{mask_type =
      #ttcore.attention_mask_type<causal>}> : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>,
      tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x32xf32>) -> (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>,
      tensor<1x1x2x2xf32>)
  return %0#0, %0#1, %0#2 : tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>
}
