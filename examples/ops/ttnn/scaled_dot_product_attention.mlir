// It is causal by default.
func.func @values(
    %query: tensor<1x2x3x2xf32> {example.value = dense<[[[[-1.75, 2.0], [-1.25, -0.25], [-1.25, 2.0]], [[-1.5, 0.0],
        [2.0, 0.0], [1.75, 1.75]]]]> : tensor<1x2x3x2xf32>},
    %key: tensor<1x1x3x2xf32> {example.value = dense<[[[[1.25, 1.0], [0.25, 0.25], [1.5, -0.25]]]]> :
        tensor<1x1x3x2xf32>},
    %value: tensor<1x1x3x2xf32> {example.value = dense<[[[[2.0, 1.5], [-0.5, -0.5], [1.0, 1.75]]]]> :
        tensor<1x1x3x2xf32>})
    -> (tensor<1x2x3x2xf32> {example.value = dense<[[[[2.0, 1.5], [0.1642909, 0.03143271], [0.8698877, 0.6686815]],
        [[2.0, 1.5], [1.511074, 1.108859], [1.589374, 1.388348]]]]> : tensor<1x2x3x2xf32>}) {
  %0 = "ttnn.scaled_dot_product_attention"(%query, %key, %value) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> :
      (tensor<1x2x3x2xf32>, tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>) -> tensor<1x2x3x2xf32>
  return %0 : tensor<1x2x3x2xf32>
}
