// Rounds down, so a negative number ends at -1.
func.func @values(
    %x: tensor<3xi32> {example.value = dense<[12, -5, -5]> : tensor<3xi32>},
    %y: tensor<3xi32> {example.value = dense<[2, 1, 40]> : tensor<3xi32>})
    -> (tensor<3xi32> {example.value = dense<[3, -3, -1]> : tensor<3xi32>}) {
  %0 = "ttir.right_shift"(%x, %y) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
