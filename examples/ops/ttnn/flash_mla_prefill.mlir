// The values are the first columns of the keys.
func.func @values(
    %query: tensor<1x2x3x2xf32> {example.value = dense<[[[[-1.75, 2.0], [-1.25, -0.25], [-1.25, 2.0]], [[-1.5, 0.0],
        [2.0, 0.0], [1.75, 1.75]]]]> : tensor<1x2x3x2xf32>},
    %key: tensor<1x1x3x2xf32> {example.value = dense<[[[[1.25, 1.0], [0.25, 0.25], [1.5, -0.25]]]]> :
        tensor<1x1x3x2xf32>})
    -> (tensor<1x2x3x1xf32> {example.value = dense<[[[[1.25], [0.5157164], [0.843004]], [[1.25], [1.05443],
        [1.21999]]]]> : tensor<1x2x3x1xf32>}) {
  %0 = "ttnn.flash_mla_prefill"(%query, %key) <{head_dim_v = 1 : ui32, operandSegmentSizes = array<i32: 1, 1, 0, 0>}>
      : (tensor<1x2x3x2xf32>, tensor<1x1x3x2xf32>) -> tensor<1x2x3x1xf32>
  return %0 : tensor<1x2x3x1xf32>
}
