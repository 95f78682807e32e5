// 0, pi / 3 and pi.
func.func @values(%x: tensor<3xf32> {example.value = dense<[1.0, 0.5, -1.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 1.0471976, 3.1415927]> : tensor<3xf32>}) {
  %0 = "ttir.acos"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
