func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.25, 1.0, 2.0, 10.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[2.0, 1.0, 0.70710677, 0.31622776]> : tensor<4xf32>}) {
  %0 = "stablehlo.rsqrt"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
