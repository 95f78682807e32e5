// At log 2, the factor is tanh(log 3) = 4 / 5.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.69314718, 30.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.55451774, 30.0]> : tensor<3xf32>}) {
  %0 = "ttir.mish"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
