// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xi8> {example.value = dense<[[1, -100, 100, -100, -1], [-1, -100, 100, -100, 1]]> :
        tensor<2x5xi8>},
    %b: tensor<2xi8> {example.value = dense<[3, 2]> : tensor<2xi8>})
    -> (tensor<2x5xi8> {example.value = dense<[[0, 19, 12, 19, 31], [63, 39, 25, 39, 0]]> : tensor<2x5xi8>}) {
  %0 = "chlo.broadcast_shift_right_logical"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xi8>,
      tensor<2xi8>) -> tensor<2x5xi8>
  return %0 : tensor<2x5xi8>
}
