func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.075858176, 0.37754068, 0.5, 0.6791787, 0.95257413]> : tensor<5xf32>}) {
  %0 = "stablehlo.logistic"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
