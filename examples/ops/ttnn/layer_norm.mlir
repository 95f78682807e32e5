func.func @values(
    %x: tensor<2x4xf32> {example.value = dense<[[-0.75, -2.0, 0.25, 1.0], [1.0, 1.25, 0.5, -1.5]]> : tensor<2x4xf32>},
    %weight: tensor<4xf32> {example.value = dense<[1.5, -0.25, 1.5, 1.25]> : tensor<4xf32>},
    %bias: tensor<4xf32> {example.value = dense<[2.0, -2.0, 1.5, 0.5]> : tensor<4xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[1.523001, -1.655501, 2.294998, 1.957497], [2.906922, -2.206119,
        1.747342, -1.49248]]> : tensor<2x4xf32>}) {
  %0 = "ttnn.layer_norm"(%x, %weight, %bias) <{epsilon = 0.125 : f32, operandSegmentSizes = array<i32: 1, 1, 1>}> :
      (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
