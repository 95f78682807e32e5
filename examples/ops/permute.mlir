// The last dimension comes first.
func.func @rotate(%x: tensor<1x2x3xi32> {example.value = dense<[[[1, 2, 3], [4, 5, 6]]]> : tensor<1x2x3xi32>})
    -> (tensor<3x1x2xi32> {example.value = dense<[[[1, 4]], [[2, 5]], [[3, 6]]]> : tensor<3x1x2xi32>}) {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 0, 1>}> : (tensor<1x2x3xi32>) -> tensor<3x1x2xi32>
  return %0 : tensor<3x1x2xi32>
}
