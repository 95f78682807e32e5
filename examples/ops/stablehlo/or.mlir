func.func @values(
    %a: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>},
    %b: tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[7, -5, -1, -1]> : tensor<4xi32>}) {
  %0 = "stablehlo.or"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
