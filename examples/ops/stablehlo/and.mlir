func.func @values(
    %a: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>},
    %b: tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[2, 0, 6, -8]> : tensor<4xi32>}) {
  %0 = "stablehlo.and"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
