func.func @values(
    %a: tensor<3x2xf32> {example.value = dense<[[-1.75, 0.75], [-1.0, -1.0], [0.75, 1.25]]> : tensor<3x2xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, 0.5]> : tensor<2xf32>},
    %c: tensor<2xf32> {example.value = dense<[1.0, -1.0]> : tensor<2xf32>},
    %d: tensor<2xf32> {example.value = dense<[0.5, 0.0]> : tensor<2xf32>},
    %e: tensor<2xf32> {example.value = dense<[4.0, 0.25]> : tensor<2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[-1.2497189, -0.25149548], [-0.4998126, -1.9980061], [1.2499688,
        0.24750756]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %c, %d, %e) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> :
      (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
