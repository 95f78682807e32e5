// The remainder has the divisor's sign.
func.func @values(
    %x: tensor<3xf32> {example.value = dense<[7.5, -7.5, 7.5]> : tensor<3xf32>},
    %y: tensor<3xf32> {example.value = dense<[2.0, 2.0, -2.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.5, 0.5, -0.5]> : tensor<3xf32>}) {
  %0 = "ttir.remainder"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// So it has for integers.
func.func @integers(
    %x: tensor<3xi32> {example.value = dense<[-10, 10, -8]> : tensor<3xi32>},
    %y: tensor<3xi32> {example.value = dense<[4, -4, 4]> : tensor<3xi32>})
    -> (tensor<3xi32> {example.value = dense<[2, -2, 0]> : tensor<3xi32>}) {
  %0 = "ttir.remainder"(%x, %y) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
