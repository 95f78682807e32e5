// Quotients.
func.func @values(
    %x: tensor<2xf32> {example.value = dense<[7.0, 1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[2.0, 0.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[3.5, 0x7F800000]> : tensor<2xf32>}) {
  %0 = "ttir.div"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// An integer quotient is cut toward zero.
func.func @integers(
    %x: tensor<2xi32> {example.value = dense<[7, -7]> : tensor<2xi32>},
    %y: tensor<2xi32> {example.value = dense<[2, 2]> : tensor<2xi32>})
    -> (tensor<2xi32> {example.value = dense<[3, -3]> : tensor<2xi32>}) {
  %0 = "ttir.div"(%x, %y) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
