// Squeezed between -1 and 1.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-3.0, 0.0, 1.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[-0.75, 0.0, 0.5]> : tensor<3xf32>}) {
  %0 = "ttir.softsign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
