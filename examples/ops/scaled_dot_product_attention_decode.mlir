// Equal scores average the values up to each position.
func.func @up_to_position(
    %query: tensor<1x2x1x1xf32> {example.value = dense<0.0> : tensor<1x2x1x1xf32>},
    %key: tensor<2x1x3x1xf32> {example.value = dense<1.0> : tensor<2x1x3x1xf32>},
    %value: tensor<2x1x3x1xf32> {example.value = dense<[[[[2.0], [4.0], [9.0]]], [[[1.0], [2.0], [6.0]]]]> : tensor<2x1x3x1xf32>},
    %positions: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>})
    -> (tensor<1x2x1x1xf32> {example.value = dense<[[[[3.0]], [[3.0]]]]> : tensor<1x2x1x1xf32>}) {
  %0 = "ttir.scaled_dot_product_attention_decode"(%query, %key, %value, %positions) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>}>
      : (tensor<1x2x1x1xf32>, tensor<2x1x3x1xf32>, tensor<2x1x3x1xf32>, tensor<2xi32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// The scale halves a mask entry of 2 ln 3, which gives the weights 1/4 and 3/4.
func.func @scaled_mask(
    %query: tensor<1x1x1x1xf32> {example.value = dense<0.0> : tensor<1x1x1x1xf32>},
    %key: tensor<1x1x2x1xf32> {example.value = dense<1.0> : tensor<1x1x2x1xf32>},
    %value: tensor<1x1x2x1xf32> {example.value = dense<[[[[0.0], [4.0]]]]> : tensor<1x1x2x1xf32>},
    %mask: tensor<1x1x1x2xf32> {example.value = dense<[[[[0.0, 2.1972246]]]]> : tensor<1x1x1x2xf32>},
    %positions: tensor<1xi32> {example.value = dense<[0]> : tensor<1xi32>})
    -> (tensor<1x1x1x1xf32> {example.value = dense<[[[[3.0]]]]> : tensor<1x1x1x1xf32>}) {
  %0 = "ttir.scaled_dot_product_attention_decode"(%query, %key, %value, %mask, %positions) <{is_causal = false, scale = 0.5 : f32,
      operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0>}>
      : (tensor<1x1x1x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x1x2xf32>, tensor<1xi32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
