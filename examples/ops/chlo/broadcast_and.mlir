// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x4xi32> {example.value = dense<[[7, -7, 7, -7], [-7, 7, -7, 7]]> : tensor<2x4xi32>},
    %b: tensor<2xi32> {example.value = dense<[2, 2]> : tensor<2xi32>})
    -> (tensor<2x4xi32> {example.value = dense<[[2, 0, 2, 0], [0, 2, 0, 2]]> : tensor<2x4xi32>}) {
  %0 = "chlo.broadcast_and"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x4xi32>, tensor<2xi32>) ->
      tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
