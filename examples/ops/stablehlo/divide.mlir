func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.25, 0.16666667, 0.0, 0.1875, -2.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.divide"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// Integers round toward zero.
func.func @integers(
    %a: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>},
    %b: tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[3, -3, -3, 3]> : tensor<4xi32>}) {
  %0 = "stablehlo.divide"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
