// The function is odd.
func.func @values(%x: tensor<3xf32> {example.value = dense<[0.0, 1.0, -0.5]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, 0.84270079, -0.52049988]> : tensor<3xf32>}) {
  %0 = "ttir.erf"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
