// At log 3, the sigmoid is 3 / 4.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0986123, -1.0986123]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.82395922, -0.27465307]> : tensor<3xf32>}) {
  %0 = "ttir.silu"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
