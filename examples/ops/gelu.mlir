// The normal distribution function is 0.8413447 at 1.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0, -1.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.84134475, -0.15865525]> : tensor<3xf32>}) {
  %0 = "ttir.gelu"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
