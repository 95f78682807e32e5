// A negative number has a real cube root.
func.func @values(%x: tensor<3xf32> {example.value = dense<[27.0, -8.0, 0.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[3.0, -2.0, 0.0]> : tensor<3xf32>}) {
  %0 = "ttir.cbrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
