func.func @values()
    -> (tensor<3x2xf32> {example.value = dense<[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]> : tensor<3x2xf32>}) {
  %0 = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
