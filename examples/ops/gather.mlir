// Each row is read at its own positions. The index leaves the last row out.
func.func @columns(%x: tensor<3x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>},
    %index: tensor<2x2xui32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xui32>})
    -> (tensor<2x2xi32> {example.value = dense<[[3, 1], [5, 5]]> : tensor<2x2xi32>}) {
  %0 = "ttir.gather"(%x, %index) <{dim = 1 : i32}>
      : (tensor<3x3xi32>, tensor<2x2xui32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
