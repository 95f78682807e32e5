// The sum of squares is the first column of a tile.
func.func @values(
    %x: tensor<1x1x1x4xf32> {example.value = dense<[[[[-0.75, -2.0, 0.25, 1.0]]]]> : tensor<1x1x1x4xf32>},
    %residual: tensor<1x1x1x4xf32> {example.value = dense<[[[[0.0, 1.25, 2.0, 0.0]]]]> : tensor<1x1x1x4xf32>})
    -> (tensor<1x1x1x32xf32> {example.value = dense<[[[[7.1875, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]]]> :
        tensor<1x1x1x32xf32>}) {
  %0 = "ttnn.rms_norm_pre_all_gather"(%x, %residual) : (tensor<1x1x1x4xf32>, tensor<1x1x1x4xf32>) ->
      tensor<1x1x1x32xf32>
  return %0 : tensor<1x1x1x32xf32>
}
