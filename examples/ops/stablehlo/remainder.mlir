func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.5, -0.5, 0.0, 0.75, 0.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.remainder"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// The remainder has the dividend's sign.
func.func @integers(
    %a: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>},
    %b: tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[1, -1, 1, -1]> : tensor<4xi32>}) {
  %0 = "stablehlo.remainder"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
