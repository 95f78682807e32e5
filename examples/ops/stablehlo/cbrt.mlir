func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.3572088, -0.7937005, 0.0, 0.9085603, 1.4422495]> : tensor<5xf32>}) {
  %0 = "stablehlo.cbrt"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
