func.func @values(
    %x: tensor<1x1x2x4xf32> {example.value = dense<[[[[-0.75, -2.0, 0.25, 1.0], [1.0, 1.25, 0.5, -1.5]]]]> :
        tensor<1x1x2x4xf32>},
    %weight: tensor<4xf32> {example.value = dense<[1.5, -0.25, 1.5, 1.25]> : tensor<4xf32>},
    %bias: tensor<4xf32> {example.value = dense<[2.0, -2.0, 1.5, 0.5]> : tensor<4xf32>})
    -> (tensor<1x1x2x4xf32> {example.value = dense<[[[[1.318182, -1.659091, 1.779616, 1.665068], [3.227273, -2.25,
        2.152438, -1.441781]]]]> : tensor<1x1x2x4xf32>}) {
  %0 = "ttnn.group_norm"(%x, %weight, %bias) <{epsilon = 0.125 : f32, num_groups = 2 : i64, operandSegmentSizes =
      array<i32: 1, 0, 1, 1>}> : (tensor<1x1x2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}
