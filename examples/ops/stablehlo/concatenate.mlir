func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<2x1xf32> {example.value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[1.0, 2.0, 3.0, 1.0], [4.0, 5.0, 6.0, 2.0]]> : tensor<2x4xf32>}) {
  %0 = "stablehlo.concatenate"(%a, %b) <{dimension = 1 : i64}> : (tensor<2x3xf32>, tensor<2x1xf32>) ->
      tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
