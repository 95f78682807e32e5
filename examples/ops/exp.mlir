// 1, e and 1 / e.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0, -1.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, 2.7182818, 0.36787944]> : tensor<3xf32>}) {
  %0 = "ttir.exp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
