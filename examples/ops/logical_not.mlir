// Anything but zero is true, even NaN.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.5, 0x7FC00000]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, 0.0, 0.0]> : tensor<3xf32>}) {
  %0 = "ttir.logical_not"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
