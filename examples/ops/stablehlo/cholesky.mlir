func.func @values(
    %a: tensor<2x2xf32>)
    -> (tensor<2x2xf32>)
    attributes {example.error = "factorizations"} {
  %0 = "stablehlo.cholesky"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
