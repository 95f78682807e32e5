// Running products down each column.
func.func @columns(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 10, 18]]> : tensor<2x3xi32>}) {
  %0 = "ttir.cumprod"(%x) <{dim = 0 : i64}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
