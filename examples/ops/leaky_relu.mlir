// Negative elements are scaled.
func.func @values(%x: tensor<2xf32> {example.value = dense<[-2.0, 3.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[-0.5, 3.0]> : tensor<2xf32>}) {
  %0 = "ttir.leaky_relu"(%x) <{parameter = 0.25 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
