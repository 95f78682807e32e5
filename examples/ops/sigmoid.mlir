// sigmoid(log 3) = 3 / 4.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0986123, -1.0986123]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.5, 0.75, 0.25]> : tensor<3xf32>}) {
  %0 = "ttir.sigmoid"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
