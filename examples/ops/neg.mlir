// Signs flip.
func.func @values(%x: tensor<2xf32> {example.value = dense<[-2.5, 3.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[2.5, -3.0]> : tensor<2xf32>}) {
  %0 = "ttir.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The lowest integer wraps to itself.
func.func @wraps(%x: tensor<2xi8> {example.value = dense<[-128, 5]> : tensor<2xi8>})
    -> (tensor<2xi8> {example.value = dense<[-128, -5]> : tensor<2xi8>}) {
  %0 = "ttir.neg"(%x) : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
