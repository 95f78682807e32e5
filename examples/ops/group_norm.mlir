// Each pair of channels becomes -1 and 1, before the weight.
func.func @pairs(%x: tensor<1x4xf32> {example.value = dense<[[1.0, 3.0, 20.0, 10.0]]> : tensor<1x4xf32>},
    %weight: tensor<4xf32> {example.value = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>})
    -> (tensor<1x4xf32> {example.value = dense<[[-1.0, 2.0, 3.0, -4.0]]> : tensor<1x4xf32>}) {
  %0 = "ttir.group_norm"(%x, %weight) <{num_groups = 2, channel_dim = 1, operandSegmentSizes = array<i32: 1, 0, 1, 0>}>
      : (tensor<1x4xf32>, tensor<4xf32>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
