// The last two columns.
func.func @columns(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<2x2xi32> {example.value = dense<[[2, 3], [5, 6]]> : tensor<2x2xi32>}) {
  %0 = "ttir.index"(%x) <{begin = -2 : i32, dim = 1 : i32, end = 3 : i32, step = 1 : i32}>
      : (tensor<2x3xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
