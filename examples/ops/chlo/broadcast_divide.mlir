// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xf32> {example.value = dense<[[-2.5, -0.5, 0.0, 0.75, 3.0], [3.0, 0.75, 0.0, -0.5, -2.5]]> :
        tensor<2x5xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, -3.0]> : tensor<2xf32>})
    -> (tensor<2x5xf32> {example.value = dense<[[-1.25, -0.25, 0.0, 0.375, 1.5], [-1.0, -0.25, -0.0, 0.16666667,
        0.8333333]]> : tensor<2x5xf32>}) {
  %0 = "chlo.broadcast_divide"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xf32>, tensor<2xf32>)
      -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
