// A negative base needs a whole exponent.
func.func @values(
    %x: tensor<4xf32> {example.value = dense<[9.0, -3.0, -3.0, 0.0]> : tensor<4xf32>},
    %y: tensor<4xf32> {example.value = dense<[0.5, 3.0, 0.5, 0.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[3.0, -27.0, 0x7FC00000, 1.0]> : tensor<4xf32>}) {
  %0 = "ttir.pow"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Powers of integers are exact.
func.func @integers(
    %x: tensor<2xi32> {example.value = dense<[3, -2]> : tensor<2xi32>},
    %y: tensor<2xi32> {example.value = dense<[19, 5]> : tensor<2xi32>})
    -> (tensor<2xi32> {example.value = dense<[1162261467, -32]> : tensor<2xi32>}) {
  %0 = "ttir.pow"(%x, %y) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
