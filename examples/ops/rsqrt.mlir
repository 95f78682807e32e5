// One over each root.
func.func @values(%x: tensor<2xf32> {example.value = dense<[4.0, 0.0625]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[0.5, 4.0]> : tensor<2xf32>}) {
  %0 = "ttir.rsqrt"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
