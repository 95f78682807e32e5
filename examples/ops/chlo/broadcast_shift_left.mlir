// The second operand runs along the rows.
func.func @values(
    %a: tensor<2x5xi8> {example.value = dense<[[1, -100, 100, -100, -1], [-1, -100, 100, -100, 1]]> :
        tensor<2x5xi8>},
    %b: tensor<2xi8> {example.value = dense<[3, 2]> : tensor<2xi8>})
    -> (tensor<2x5xi8> {example.value = dense<[[8, -32, 32, -32, -8], [-4, 112, -112, 112, 4]]> : tensor<2x5xi8>}) {
  %0 = "chlo.broadcast_shift_left"(%a, %b) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2x5xi8>, tensor<2xi8>)
      -> tensor<2x5xi8>
  return %0 : tensor<2x5xi8>
}
