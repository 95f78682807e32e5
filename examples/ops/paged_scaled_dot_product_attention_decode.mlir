// The pages spell the values [4, 8, 1, 2], and the window holds the 8 and the 1.
func.func @window(
    %query: tensor<1x1x1x1xf32> {example.value = dense<0.0> : tensor<1x1x1x1xf32>},
    %key: tensor<2x1x2x1xf32> {example.value = dense<1.0> : tensor<2x1x2x1xf32>},
    %value: tensor<2x1x2x1xf32> {example.value = dense<[[[[1.0], [2.0]]], [[[4.0], [8.0]]]]> : tensor<2x1x2x1xf32>},
    %pages: tensor<1x2xi32> {example.value = dense<[[1, 0]]> : tensor<1x2xi32>},
    %output: tensor<1x1x1x1xf32>,
    %positions: tensor<1xi32> {example.value = dense<[2]> : tensor<1xi32>})
    -> (tensor<1x1x1x1xf32> {example.value = dense<[[[[4.5]]]]> : tensor<1x1x1x1xf32>}) {
  %0 = "ttir.paged_scaled_dot_product_attention_decode"(%query, %key, %value, %pages, %output, %positions) <{sliding_window_size = 2 : ui32,
      operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 1, 0>}>
      : (tensor<1x1x1x1xf32>, tensor<2x1x2x1xf32>, tensor<2x1x2x1xf32>, tensor<1x2xi32>, tensor<1x1x1x1xf32>, tensor<1xi32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
