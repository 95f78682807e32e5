func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<3xf32> {example.value = dense<[1.0, 5.0, 3.0]> : tensor<3xf32>})
    -> (tensor<2x3xi1> {example.value = dense<[[false, false, false], [true, false, true]]> : tensor<2x3xi1>}) {
  %0 = "chlo.broadcast_compare"(%a, %b) <{comparison_direction = #chlo<comparison_direction GT>}> :
      (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}
