// At 0, pi / 6 and -pi / 2.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.52359878, -1.5707963]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.5, -1.0]> : tensor<3xf32>}) {
  %0 = "ttir.sin"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
