// Magnitudes.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-2.5, 0.0, 3.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[2.5, 0.0, 3.0]> : tensor<3xf32>}) {
  %0 = "ttir.abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
