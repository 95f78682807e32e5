// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xf32> {example.value = dense<[[-2.5, -0.5, 0.0, 0.75, 3.0], [3.0, 0.75, 0.0, -0.5, -2.5]]> :
        tensor<2x5xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, -3.0]> : tensor<2xf32>})
    -> (tensor<2x5xf32> {example.value = dense<[[-4.5, -2.5, -2.0, -1.25, 1.0], [6.0, 3.75, 3.0, 2.5, 0.5]]> :
        tensor<2x5xf32>}) {
  %0 = "chlo.broadcast_subtract"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xf32>, tensor<2xf32>)
      -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
