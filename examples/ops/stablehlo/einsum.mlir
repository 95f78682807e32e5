func.func @values(
    %a: tensor<2x3x2xf32> {example.value = dense<[[[-1.0, 0.0], [-2.0, -3.0], [-1.0, 1.0]], [[0.0, 2.0], [-1.0,
        1.0], [2.0, 4.0]]]> : tensor<2x3x2xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-1.0, -4.0], [2.0, 0.0], [3.0, 0.0]]> : tensor<3x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[-9.0, 16.0], [4.0, -8.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.einsum"(%a, %b) <{einsum_config = "abc,bd->da"}> : (tensor<2x3x2xf32>, tensor<3x2xf32>) ->
      tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
