func.func @values(
    %a: tensor<3x2xf32> {example.value = dense<[[-1.75, 0.75], [-1.0, -1.0], [0.75, 1.25]]> : tensor<3x2xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, 0.5]> : tensor<2xf32>},
    %c: tensor<2xf32> {example.value = dense<[1.0, -1.0]> : tensor<2xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[-1.0675068, -0.7841488], [0.3638441, -1.6907238], [3.703663,
        -0.5251274]]> : tensor<3x2xf32>},
        tensor<2xf32> {example.value = dense<[-0.6666667, 0.33333334]> : tensor<2xf32>},
        tensor<2xf32> {example.value = dense<[1.0972222, 0.9305556]> : tensor<2xf32>}) {
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.001 : f32, feature_index = 1 : i64}> :
      (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0#0, %0#1, %0#2 : tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>
}
