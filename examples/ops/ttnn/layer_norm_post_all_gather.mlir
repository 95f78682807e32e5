// Another device holds the other half of the row.
func.func @values(
    %x: tensor<1x1x1x4xf32> {example.value = dense<[[[[-0.75, -2.0, 0.25, 1.0]]]]> : tensor<1x1x1x4xf32>},
    %stats: tensor<1x1x1x128xf32> {example.value = dense<[[[[5.625, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.5,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 5.5625, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.25, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]]]]> : tensor<1x1x1x128xf32>},
    %weight: tensor<4xf32> {example.value = dense<[1.5, -0.25, 1.5, 1.25]> : tensor<4xf32>},
    %bias: tensor<4xf32> {example.value = dense<[2.0, -2.0, 1.5, 0.5]> : tensor<4xf32>})
    -> (tensor<1x1x1x4xf32> {example.value = dense<[[[[0.8037534, -1.543368, 1.538589, 1.303929]]]]> :
        tensor<1x1x1x4xf32>}) {
  %0 = "ttnn.layer_norm_post_all_gather"(%x, %stats, %weight, %bias) <{epsilon = 0.125 : f32, operandSegmentSizes =
      array<i32: 1, 1, 1, 1>}> : (tensor<1x1x1x4xf32>, tensor<1x1x1x128xf32>, tensor<4xf32>, tensor<4xf32>) ->
      tensor<1x1x1x4xf32>
  return %0 : tensor<1x1x1x4xf32>
}
