// The dimensions may change their order.
func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>})
    -> (tensor<3x2x2xf32> {example.value = dense<[[[1.0, 4.0], [1.0, 4.0]], [[2.0, 5.0], [2.0, 5.0]], [[3.0, 6.0],
        [3.0, 6.0]]]> : tensor<3x2x2xf32>}) {
  %0 = "stablehlo.broadcast_in_dim"(%a) <{broadcast_dimensions = array<i64: 2, 0>}> : (tensor<2x3xf32>) ->
      tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}
