func.func @values(
    %a: tensor<1x1x3xf32> {example.value = dense<[[[1.0, 2.0, 3.0]]]> : tensor<1x1x3xf32>},
    %b: tensor<1x1x2xf32> {example.value = dense<[[[1.0, 10.0]]]> : tensor<1x1x2xf32>},
    %c: tensor<1x2xi32> {example.value = dense<[[1, 1]]> : tensor<1x2xi32>})
    -> (tensor<1x1x4xf32> {example.value = dense<[[[10.0, 21.0, 32.0, 3.0]]]> : tensor<1x1x4xf32>}) {
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}> : (tensor<1x1x3xf32>, tensor<1x1x2xf32>,
      tensor<1x2xi32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}
