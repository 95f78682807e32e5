func.func @values(
    %a: tensor<3x2xf32> {example.value = dense<[[-1.75, 0.75], [-1.0, -1.0], [0.75, 1.25]]> : tensor<3x2xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, 0.5]> : tensor<2xf32>},
    %c: tensor<2xf32> {example.value = dense<[-0.6666667, 0.33333334]> : tensor<2xf32>},
    %d: tensor<2xf32> {example.value = dense<[1.0972222, 0.9305556]> : tensor<2xf32>},
    %e: tensor<3x2xf32> {example.value = dense<[[1.75, -1.25], [1.5, 1.5], [-0.75, -1.75]]> : tensor<3x2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[-0.42078376, -0.06993024], [0.6045542, 0.01655964], [-0.18377003,
        0.05337056]]> : tensor<3x2xf32>},
        tensor<2xf32> {example.value = dense<[-3.300059, -4.2738533]> : tensor<2xf32>},
        tensor<2xf32> {example.value = dense<[2.5, -1.5]> : tensor<2xf32>}) {
  %0:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> :
      (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>,
      tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2 : tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>
}
