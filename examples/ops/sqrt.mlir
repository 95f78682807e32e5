// A negative number has no root.
func.func @values(%x: tensor<3xf32> {example.value = dense<[9.0, 0.25, -1.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[3.0, 0.5, 0x7FC00000]> : tensor<3xf32>}) {
  %0 = "ttir.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
