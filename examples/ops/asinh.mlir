// asinh(3 / 4) = log 2, and asinh(-4 / 3) = -log 3.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.75, -1.3333333]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.69314718, -1.0986123]> : tensor<3xf32>}) {
  %0 = "ttir.asinh"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
