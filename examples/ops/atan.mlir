// 0, pi / 4 and -pi / 2.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0, 0xFF800000]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.78539816, -1.5707963]> : tensor<3xf32>}) {
  %0 = "ttir.atan"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
