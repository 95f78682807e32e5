// Clamped between 0 and 6.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-2.0, 3.0, 7.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 3.0, 6.0]> : tensor<3xf32>}) {
  %0 = "ttir.relu6"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
