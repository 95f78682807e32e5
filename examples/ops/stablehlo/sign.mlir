// A NaN stays a NaN.
func.func @values(
    %a: tensor<4xf32> {example.value = dense<[-3.0, 0.0, 2.0, 0x7FC00000]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[-1.0, 0.0, 1.0, 0x7FC00000]> : tensor<4xf32>}) {
  %0 = "stablehlo.sign"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @integers(
    %a: tensor<3xi32> {example.value = dense<[-3, 0, 2]> : tensor<3xi32>})
    -> (tensor<3xi32> {example.value = dense<[-1, 0, 1]> : tensor<3xi32>}) {
  %0 = "stablehlo.sign"(%a) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
