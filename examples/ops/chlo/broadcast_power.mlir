// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x4xf32> {example.value = dense<[[2.0, -2.0, 9.0, 0.5], [0.5, 9.0, -2.0, 2.0]]> : tensor<2x4xf32>},
    %b: tensor<2xf32> {example.value = dense<[3.0, 3.0]> : tensor<2xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[8.0, -8.0, 729.0, 0.125], [0.125, 729.0, -8.0, 8.0]]> :
        tensor<2x4xf32>}) {
  %0 = "chlo.broadcast_power"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x4xf32>, tensor<2xf32>) ->
      tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
