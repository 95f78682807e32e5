func.func @values(
    %a: tensor<2xi32> {example.value = dense<[2, 3]> : tensor<2xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xi32>}) {
  %0 = "stablehlo.dynamic_iota"(%a) <{iota_dimension = 1 : i64}> : (tensor<2xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
