// Rows become columns.
func.func @matrix(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<3x2xi32> {example.value = dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>}) {
  %0 = "ttir.transpose"(%x) <{dim0 = 0 : si32, dim1 = -1 : si32}> : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
