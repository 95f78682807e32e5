func.func @values(
    %a: tensor<4xf32> {example.value = dense<[2.0, -2.0, 9.0, 0.5]> : tensor<4xf32>},
    %b: tensor<4xf32> {example.value = dense<[3.0, 3.0, 0.5, -2.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[8.0, -8.0, 3.0, 4.0]> : tensor<4xf32>}) {
  %0 = "stablehlo.power"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
