// The window ends at the position.
func.func @values(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.75, -1.75], [-1.0, -0.25]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<1x1x4x2xf32> {example.value = dense<[[[[-1.5, 0.0], [0.25, 2.0], [1.0, -1.0], [1.25, 1.25]]]]> :
        tensor<1x1x4x2xf32>},
    %value: tensor<1x1x4x2xf32> {example.value = dense<[[[[0.75, 0.75], [-0.75, 1.0], [-1.5, 0.5], [1.75, 2.0]]]]> :
        tensor<1x1x4x2xf32>},
    %position: tensor<1xsi32> {example.value = dense<[2]> : tensor<1xsi32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.456363, 0.5290911], [-1.125, 0.75]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.scaled_dot_product_attention_decode"(%query, %key, %value, %position) <{sliding_window_size = 2 : ui32,
      operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>}> : (tensor<1x1x2x2xf32>, tensor<1x1x4x2xf32>,
      tensor<1x1x4x2xf32>, tensor<1xsi32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// The mask is scaled as the scores are.
func.func @masked(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.75, -1.75], [-1.0, -0.25]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<1x1x4x2xf32> {example.value = dense<[[[[-1.5, 0.0], [0.25, 2.0], [1.0, -1.0], [1.25, 1.25]]]]> :
        tensor<1x1x4x2xf32>},
    %value: tensor<1x1x4x2xf32> {example.value = dense<[[[[0.75, 0.75], [-0.75, 1.0], [-1.5, 0.5], [1.75, 2.0]]]]> :
        tensor<1x1x4x2xf32>},
    %mask: tensor<1x1x1x4xf32> {example.value = dense<[[[[-0.75, -0.75, 0.5, -0.5]]]]> : tensor<1x1x1x4xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.01743164, 0.703297], [0.01174988, 0.8583776]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.scaled_dot_product_attention_decode"(%query, %key, %value, %mask) <{is_causal = false, scale = 0.5 : f32,
      operandSegmentSizes = array<i32: 1, 1, 1, 1, 0, 0>}> : (tensor<1x1x2x2xf32>, tensor<1x1x4x2xf32>,
      tensor<1x1x4x2xf32>, tensor<1x1x1x4xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}
