// At 0, pi / 4 and -pi / 3.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 0.78539816, -1.0471976]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 1.0, -1.7320508]> : tensor<3xf32>}) {
  %0 = "ttir.tan"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
