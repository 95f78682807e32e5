func.func @strided(
    %a: tensor<1x3x4x2xf32> {example.value = dense<[[[[-1.0, -4.0], [0.0, 1.0], [2.0, 3.0], [-3.0, 1.0]], [[3.0,
        -2.0], [-1.0, 3.0], [1.0, 0.0], [2.0, 0.0]], [[4.0, 2.0], [-4.0, -3.0], [0.0, 3.0], [-4.0, 2.0]]]]> :
        tensor<1x3x4x2xf32>},
    %b: tensor<2x2x2x2xf32> {example.value = dense<[[[[2.0, 3.0], [3.0, -3.0]], [[0.0, 3.0], [-1.0, -3.0]]], [[[0.0,
        -4.0], [-3.0, 3.0]], [[2.0, 3.0], [3.0, 3.0]]]]> : tensor<2x2x2x2xf32>})
    -> (tensor<1x2x2x2xf32> {example.value = dense<[[[[15.0, -12.0], [-26.0, -9.0]], [[-5.0, -5.0], [-28.0,
        12.0]]]]> : tensor<1x2x2x2xf32>}) {
  %0 = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, f, 0,
      1]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_strides = array<i64: 2, 2>, padding =
      dense<[[1, 0], [0, 0]]> : tensor<2x2xi64>}> : (tensor<1x3x4x2xf32>, tensor<2x2x2x2xf32>) ->
      tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

func.func @dilated_mirrored_and_grouped(
    %a: tensor<1x2x3xf32> {example.value = dense<[[[-2.0, 0.0, 1.0], [-2.0, 4.0, -4.0]]]> : tensor<1x2x3xf32>},
    %b: tensor<2x1x2xf32> {example.value = dense<[[[3.0, 1.0]], [[-2.0, 2.0]]]> : tensor<2x1x2xf32>})
    -> (tensor<1x2x4xf32> {example.value = dense<[[[0.0, 3.0, 0.0, 1.0], [0.0, 16.0, 0.0, -8.0]]]> :
        tensor<1x2x4xf32>}) {
  %0 = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 2 : i64, batch_group_count = 1 : i64, lhs_dilation = array<i64: 2>, rhs_dilation =
      array<i64: 2>, padding = dense<[[-1, 2]]> : tensor<1x2xi64>, window_reversal = array<i1: true>}> :
      (tensor<1x2x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}

func.func @batch_groups(
    %a: tensor<4x1x3xf32> {example.value = dense<[[[-1.0, 3.0, 4.0]], [[-2.0, 0.0, -3.0]], [[2.0, 1.0, 3.0]], [[3.0,
        4.0, 4.0]]]> : tensor<4x1x3xf32>},
    %b: tensor<2x1x2xf32> {example.value = dense<[[[4.0, -3.0]], [[-4.0, 0.0]]]> : tensor<2x1x2xf32>})
    -> (tensor<2x2x2xf32> {example.value = dense<[[[-13.0, 0.0], [-8.0, -4.0]], [[-8.0, 9.0], [-12.0, -16.0]]]> :
        tensor<2x2x2xf32>}) {
  %0 = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 2 : i64}> : (tensor<4x1x3xf32>, tensor<2x1x2xf32>) ->
      tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

func.func @four_dimensions(
    %a: tensor<1x1x3x2x1x2xf32> {example.value = dense<[[[[[[-1.0, 4.0]], [[3.0, -1.0]]], [[[1.0, 1.0]], [[4.0,
        -4.0]]], [[[0.0, 2.0]], [[0.0, 4.0]]]]]]> : tensor<1x1x3x2x1x2xf32>},
    %b: tensor<1x1x2x2x1x1xf32> {example.value = dense<[[[[[[4.0]], [[3.0]]], [[[0.0]], [[3.0]]]]]]> :
        tensor<1x1x2x2x1x1xf32>})
    -> (tensor<1x1x2x1x1x2xf32> {example.value = dense<[[[[[[17.0, 1.0]]], [[[16.0, 4.0]]]]]]> :
        tensor<1x1x2x1x1x2xf32>}) {
  %0 = "stablehlo.convolution"(%a, %b) <{dimension_numbers = #stablehlo.conv<[b, f, 0, 1, 2, 3]x[o, i, 0, 1, 2,
      3]->[b, f, 0, 1, 2, 3]>, feature_group_count = 1 : i64, batch_group_count = 1 : i64}> :
      (tensor<1x1x3x2x1x2xf32>, tensor<1x1x2x2x1x1xf32>) -> tensor<1x1x2x1x1x2xf32>
  return %0 : tensor<1x1x2x1x1x2xf32>
}
