func.func @values(
    %a: tensor<3x5xf32> {example.value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0,
        13.0, 14.0, 15.0]]> : tensor<3x5xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[7.0, 9.0], [12.0, 14.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.slice"(%a) <{start_indices = array<i64: 1, 1>, limit_indices = array<i64: 3, 5>, strides =
      array<i64: 1, 2>}> : (tensor<3x5xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
