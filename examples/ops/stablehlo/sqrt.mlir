func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.25, 1.0, 2.0, 10.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.5, 1.0, 1.4142135, 3.1622777]> : tensor<4xf32>}) {
  %0 = "stablehlo.sqrt"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
