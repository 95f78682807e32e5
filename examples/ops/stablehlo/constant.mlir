func.func @values()
    -> (tensor<2xf32> {example.value = dense<[1.5, -2.0]> : tensor<2xf32>}) {
  %0 = stablehlo.constant dense<[1.5, -2.0]> : tensor<2xf32>
  return %0 : tensor<2xf32>
}
