func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0.082085, 0.60653067, 1.0, 2.117, 20.085537]> : tensor<5xf32>}) {
  %0 = "stablehlo.exponential"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
