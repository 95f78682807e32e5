// The running statistics are updated in place.
func.func @values(
    %x: tensor<2x2x1x2xf32> {example.value = dense<[[[[-1.25, -1.25]], [[1.75, -0.5]]], [[[-1.75, -1.25]], [[-0.5,
        -0.75]]]]> : tensor<2x2x1x2xf32>},
    %mean: tensor<1x2x1x1xf32> {example.value = dense<[[[[-0.75]], [[2.0]]]]> : tensor<1x2x1x1xf32>},
    %variance: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.5]], [[1.75]]]]> : tensor<1x2x1x1xf32>},
    %weight: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.0]], [[-0.75]]]]> : tensor<1x2x1x1xf32>},
    %bias: tensor<1x2x1x1xf32> {example.value = dense<[[[[-1.5]], [[-1.0]]]]> : tensor<1x2x1x1xf32>})
    -> (tensor<2x2x1x2xf32> {example.value = dense<[[[[-0.8969773, -0.8969773]], [[-2.2206, -0.6512571]]],
        [[[-3.309068, -0.8969773]], [[-0.6512571, -0.4768856]]]]> : tensor<2x2x1x2xf32>}, tensor<1x2x1x1xf32>
        {example.value = dense<[[[[-0.90625]], [[1.5]]]]> : tensor<1x2x1x1xf32>}, tensor<1x2x1x1xf32> {example.value =
        dense<[[[[1.886719]], [[1.5703125]]]]> : tensor<1x2x1x1xf32>}) {
  %0 = "ttnn.batch_norm_training"(%x, %mean, %variance, %weight, %bias) <{epsilon = 0.125 : f32, momentum = 0.25 :
      f32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>}> : (tensor<2x2x1x2xf32>, tensor<1x2x1x1xf32>,
      tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<2x2x1x2xf32>
  return %0, %mean, %variance : tensor<2x2x1x2xf32>, tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>
}
