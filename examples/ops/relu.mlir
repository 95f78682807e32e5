// NaN passes through.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-2.0, 3.0, 0x7FC00000]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 3.0, 0x7FC00000]> : tensor<3xf32>}) {
  %0 = "ttir.relu"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
