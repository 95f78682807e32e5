// Of equal elements the first comes first.
func.func @values(
    %a: tensor<2x4xf32> {example.value = dense<[[1.0, 5.0, 3.0, 5.0], [0.0, -1.0, 2.0, -4.0]]> : tensor<2x4xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[5.0, 5.0, 3.0], [2.0, 0.0, -1.0]]> : tensor<2x3xf32>},
        tensor<2x3xi32> {example.value = dense<[[1, 3, 2], [2, 0, 1]]> : tensor<2x3xi32>}) {
  %0:2 = "chlo.top_k"(%a) <{k = 3 : i64}> : (tensor<2x4xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<2x3xi32>
}
