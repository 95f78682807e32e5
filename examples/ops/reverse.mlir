// Each row, backwards.
func.func @rows(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi32>}) {
  %0 = "ttir.reverse"(%x) <{dimensions = array<i64: 1>}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
