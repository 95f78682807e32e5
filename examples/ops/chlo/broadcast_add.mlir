// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xf32> {example.value = dense<[[-2.5, -0.5, 0.0, 0.75, 3.0], [3.0, 0.75, 0.0, -0.5, -2.5]]> :
        tensor<2x5xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, -3.0]> : tensor<2xf32>})
    -> (tensor<2x5xf32> {example.value = dense<[[-0.5, 1.5, 2.0, 2.75, 5.0], [0.0, -2.25, -3.0, -3.5, -5.5]]> :
        tensor<2x5xf32>}) {
  %0 = "chlo.broadcast_add"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xf32>, tensor<2xf32>) ->
      tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
