func.func @values(
    %a: tensor<2x3x2xf32> {example.value = dense<[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], [[7.0, 8.0], [9.0, 10.0],
        [11.0, 12.0]]]> : tensor<2x3x2xf32>})
    -> (tensor<2x2x3xf32> {example.value = dense<[[[1.0, 3.0, 5.0], [7.0, 9.0, 11.0]], [[2.0, 4.0, 6.0], [8.0, 10.0,
        12.0]]]> : tensor<2x2x3xf32>}) {
  %0 = "stablehlo.transpose"(%a) <{permutation = array<i64: 2, 0, 1>}> : (tensor<2x3x2xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}
