// Flipping every bit gives -x - 1.
func.func @values(%x: tensor<3xi32> {example.value = dense<[0, 5, -8]> : tensor<3xi32>})
    -> (tensor<3xi32> {example.value = dense<[-1, -6, 7]> : tensor<3xi32>}) {
  %0 = "ttir.bitwise_not"(%x) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
