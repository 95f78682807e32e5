// Anything but zero is true.
func.func @values(
    %x: tensor<4xi32> {example.value = dense<[0, 0, 2, 2]> : tensor<4xi32>},
    %y: tensor<4xi32> {example.value = dense<[0, 4, 0, 4]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[0, 1, 1, 0]> : tensor<4xi32>}) {
  %0 = "ttir.logical_xor"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
