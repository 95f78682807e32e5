// Only the sign is left.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-2.5, 0.0, 0.125]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[-1.0, 0.0, 1.0]> : tensor<3xf32>}) {
  %0 = "ttir.sign"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
