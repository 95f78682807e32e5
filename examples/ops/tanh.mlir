// tanh(log 2) = 3 / 5, and a large argument saturates.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.69314718, -200.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.6, -1.0]> : tensor<3xf32>}) {
  %0 = "ttir.tanh"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
