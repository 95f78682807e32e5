// NaN wins.
func.func @values(
    %x: tensor<3xf32> {example.value = dense<[1.0, 5.0, 0x7FC00000]> : tensor<3xf32>},
    %y: tensor<3xf32> {example.value = dense<[2.0, -6.0, 0.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, -6.0, 0x7FC00000]> : tensor<3xf32>}) {
  %0 = "ttir.minimum"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
