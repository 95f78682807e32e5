// The logarithm of zero is minus infinity.
func.func @values(%x: tensor<3xf32> {example.value = dense<[1.0, 2.0, 0.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.69314718, 0xFF800000]> : tensor<3xf32>}) {
  %0 = "ttir.log"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
