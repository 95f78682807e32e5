// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xi8> {example.value = dense<[[1, -100, 100, -100, -1], [-1, -100, 100, -100, 1]]> :
        tensor<2x5xi8>},
    %b: tensor<2xi8> {example.value = dense<[3, 2]> : tensor<2xi8>})
    -> (tensor<2x5xi8> {example.value = dense<[[0, -13, 12, -13, -1], [-1, -25, 25, -25, 0]]> : tensor<2x5xi8>}) {
  %0 = "chlo.broadcast_shift_right_arithmetic"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xi8>,
      tensor<2xi8>) -> tensor<2x5xi8>
  return %0 : tensor<2x5xi8>
}
