// Bits leave at the element's width.
func.func @values(
    %x: tensor<3xi8> {example.value = dense<[3, 3, 3]> : tensor<3xi8>},
    %y: tensor<3xi8> {example.value = dense<[2, 7, 8]> : tensor<3xi8>})
    -> (tensor<3xi8> {example.value = dense<[12, -128, 0]> : tensor<3xi8>}) {
  %0 = "ttir.logical_left_shift"(%x, %y) : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}
