func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.917915, -0.39346933, 0.0, 1.1170001, 19.085537]> : tensor<5xf32>}) {
  %0 = "stablehlo.exponential_minus_one"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
