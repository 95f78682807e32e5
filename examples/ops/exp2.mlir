// Powers of two.
func.func @values(%x: tensor<3xf32> {example.value = dense<[3.0, -2.0, 0.5]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[8.0, 0.25, 1.4142136]> : tensor<3xf32>}) {
  %0 = "ttir.exp2"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
