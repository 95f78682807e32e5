// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 0x7FC00000, -3.0], [-3.0, 0x7FC00000, 1.0]]> :
        tensor<2x3xf32>},
    %b: tensor<2xf32> {example.value = dense<[2.0, 0.0]> : tensor<2xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[2.0, 0x7FC00000, 2.0], [0.0, 0x7FC00000, 1.0]]> : tensor<2x3xf32>}) {
  %0 = "chlo.broadcast_maximum"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x3xf32>, tensor<2xf32>)
      -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
