// The tail keeps its digits.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, -1.0, 4.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, 1.8427008, 1.5417258e-8]> : tensor<3xf32>}) {
  %0 = "ttir.erfc"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
