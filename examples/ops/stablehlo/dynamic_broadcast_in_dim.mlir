func.func @values(
    %a: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>},
    %b: tensor<2xi32> {example.value = dense<[2, 3]> : tensor<2xi32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.0, 1.0, 1.0], [2.0, 2.0, 2.0]]> : tensor<2x3xf32>}) {
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2xf32>,
      tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
