// The first operand is the ordinate: pi / 4, 3 pi / 4 and -pi / 2.
func.func @values(
    %x: tensor<3xf32> {example.value = dense<[1.0, 1.0, -2.0]> : tensor<3xf32>},
    %y: tensor<3xf32> {example.value = dense<[1.0, -1.0, 0.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.78539816, 2.3561945, -1.5707963]> : tensor<3xf32>}) {
  %0 = "ttir.atan2"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
