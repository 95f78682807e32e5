// Each element times itself.
func.func @values(%x: tensor<2xf32> {example.value = dense<[-3.0, 0.5]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[9.0, 0.25]> : tensor<2xf32>}) {
  %0 = "ttir.square"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
