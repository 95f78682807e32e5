func.func @values(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.75, -1.75], [-1.0, -0.25]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<2x1x2x2xf32> {example.value = dense<[[[[1.0, -1.0], [1.25, 1.25]]], [[[-1.5, 0.0], [0.25, 2.0]]]]> :
        tensor<2x1x2x2xf32>},
    %value: tensor<2x1x2x2xf32> {example.value = dense<[[[[-1.5, 0.5], [1.75, 2.0]]], [[[0.75, 0.75], [-0.75, 1.0]]]]>
        : tensor<2x1x2x2xf32>},
    %pages: tensor<1x2xsi32> {example.value = dense<[[1, 0]]> : tensor<1x2xsi32>},
    %position: tensor<1xsi32> {example.value = dense<[2]> : tensor<1xsi32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.4360062, 0.7185618], [0.2071988, 0.75]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.paged_scaled_dot_product_attention_decode"(%query, %key, %value, %pages, %position) <{operandSegmentSizes
      = array<i32: 1, 1, 1, 1, 0, 1, 0>}> : (tensor<1x1x2x2xf32>, tensor<2x1x2x2xf32>, tensor<2x1x2x2xf32>,
      tensor<1x2xsi32>, tensor<1xsi32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// The keys beyond the mask are hidden.
func.func @short_mask(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.75, -1.75], [-1.0, -0.25]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<2x1x2x2xf32> {example.value = dense<[[[[1.0, -1.0], [1.25, 1.25]]], [[[-1.5, 0.0], [0.25, 2.0]]]]> :
        tensor<2x1x2x2xf32>},
    %value: tensor<2x1x2x2xf32> {example.value = dense<[[[[-1.5, 0.5], [1.75, 2.0]]], [[[0.75, 0.75], [-0.75, 1.0]]]]>
        : tensor<2x1x2x2xf32>},
    %pages: tensor<1x2xsi32> {example.value = dense<[[1, 0]]> : tensor<1x2xsi32>},
    %mask: tensor<1x1x1x2xf32> {example.value = dense<[[[[-0.75, -0.75]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.7478845, 0.7503526], [0.6069758, 0.7738374]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.paged_scaled_dot_product_attention_decode"(%query, %key, %value, %pages, %mask) <{is_causal = false,
      scale = 1.0 : f32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 0>}> : (tensor<1x1x2x2xf32>,
      tensor<2x1x2x2xf32>, tensor<2x1x2x2xf32>, tensor<1x2xsi32>, tensor<1x1x1x2xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}
