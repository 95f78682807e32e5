// One tile has the sum of squares, and the next the sum.
func.func @values(
    %x: tensor<1x1x1x4xf32> {example.value = dense<[[[[-0.75, -2.0, 0.25, 1.0]]]]> : tensor<1x1x1x4xf32>})
    -> (tensor<1x1x1x64xf32> {example.value = dense<[[[[5.625, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.5, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]]]> : tensor<1x1x1x64xf32>}) {
  %0 = "ttnn.layer_norm_pre_all_gather"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<1x1x1x4xf32>) ->
      tensor<1x1x1x64xf32>
  return %0 : tensor<1x1x1x64xf32>
}
