// The attribute holds factors.
func.func @column(%x: tensor<2x1xi32> {example.value = dense<[[1], [2]]> : tensor<2x1xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[1, 1, 1], [2, 2, 2]]> : tensor<2x3xi32>}) {
  %0 = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 1, 3>}>
      : (tensor<2x1xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
