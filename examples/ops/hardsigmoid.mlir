// A ramp from -3 to 3.
func.func @values(%x: tensor<4xf32> {example.value = dense<[-4.0, 0.0, 1.5, 4.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.0, 0.5, 0.75, 1.0]> : tensor<4xf32>}) {
  %0 = "ttir.hardsigmoid"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
