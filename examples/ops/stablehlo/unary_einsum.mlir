func.func @values(
    %a: tensor<2x3x2xf32> {example.value = dense<[[[-1.0, 0.0], [-2.0, -3.0], [-1.0, 1.0]], [[0.0, 2.0], [-1.0,
        1.0], [2.0, 4.0]]]> : tensor<2x3x2xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.0, -1.0, 3.0]> : tensor<3xf32>}) {
  %0 = "stablehlo.unary_einsum"(%a) <{einsum_config = "aba->b"}> : (tensor<2x3x2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
