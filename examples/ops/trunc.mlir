// Rounds toward zero.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-1.75, 2.25, 3.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[-1.0, 2.0, 3.0]> : tensor<3xf32>}) {
  %0 = "ttir.trunc"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
