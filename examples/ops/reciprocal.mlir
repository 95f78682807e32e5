// The reciprocal of zero is infinite.
func.func @values(%x: tensor<3xf32> {example.value = dense<[4.0, -0.5, 0.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.25, -2.0, 0x7F800000]> : tensor<3xf32>}) {
  %0 = "ttir.reciprocal"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
