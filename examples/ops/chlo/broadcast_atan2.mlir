// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xf32> {example.value = dense<[[-2.5, -0.5, 0.0, 0.75, 3.0], [3.0, 0.75, 0.0, -0.5, -2.5]]> :
        tensor<2x5xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, -3.0]> : tensor<2xf32>})
    -> (tensor<2x5xf32> {example.value = dense<[[-0.8960554, -0.24497867, 0.0, 0.35877067, 0.98279375], [2.3561945,
        2.896614, 3.1415927, -2.976444, -2.4468544]]> : tensor<2x5xf32>}) {
  %0 = "chlo.broadcast_atan2"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xf32>, tensor<2xf32>) ->
      tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
