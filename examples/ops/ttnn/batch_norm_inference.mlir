func.func @values(
    %x: tensor<2x2x1x2xf32> {example.value = dense<[[[[-1.25, -1.25]], [[1.75, -0.5]]], [[[-1.75, -1.25]], [[-0.5,
        -0.75]]]]> : tensor<2x2x1x2xf32>},
    %mean: tensor<1x2x1x1xf32> {example.value = dense<[[[[-0.75]], [[2.0]]]]> : tensor<1x2x1x1xf32>},
    %variance: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.5]], [[1.75]]]]> : tensor<1x2x1x1xf32>},
    %weight: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.0]], [[-0.75]]]]> : tensor<1x2x1x1xf32>},
    %bias: tensor<1x2x1x1xf32> {example.value = dense<[[[[-1.5]], [[-1.0]]]]> : tensor<1x2x1x1xf32>})
    -> (tensor<2x2x1x2xf32> {example.value = dense<[[[[-2.117213, -2.117213]], [[-0.8630694, 0.3693064]]],
        [[[-2.734427, -2.117213]], [[0.3693064, 0.506237]]]]> : tensor<2x2x1x2xf32>}) {
  %0 = "ttnn.batch_norm_inference"(%x, %mean, %variance, %weight, %bias) <{epsilon = 0.125 : f32, operandSegmentSizes
      = array<i32: 1, 1, 1, 1, 1>}> : (tensor<2x2x1x2xf32>, tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>,
      tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<2x2x1x2xf32>
  return %0 : tensor<2x2x1x2xf32>
}

func.func @bare(
    %x: tensor<2x2x1x2xf32> {example.value = dense<[[[[-1.25, -1.25]], [[1.75, -0.5]]], [[[-1.75, -1.25]], [[-0.5,
        -0.75]]]]> : tensor<2x2x1x2xf32>},
    %mean: tensor<1x2x1x1xf32> {example.value = dense<[[[[-0.75]], [[2.0]]]]> : tensor<1x2x1x1xf32>},
    %variance: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.5]], [[1.75]]]]> : tensor<1x2x1x1xf32>})
    -> (tensor<2x2x1x2xf32> {example.value = dense<[[[[-0.3086067, -0.3086067]], [[-0.1825742, -1.825742]]],
        [[[-0.6172134, -0.3086067]], [[-1.825742, -2.008316]]]]> : tensor<2x2x1x2xf32>}) {
  %0 = "ttnn.batch_norm_inference"(%x, %mean, %variance) <{epsilon = 0.125 : f32, operandSegmentSizes = array<i32: 1,
      1, 1, 0, 0>}> : (tensor<2x2x1x2xf32>, tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<2x2x1x2xf32>
  return %0 : tensor<2x2x1x2xf32>
}
