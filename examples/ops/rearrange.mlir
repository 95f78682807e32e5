// The columns, one after another.
func.func @by_columns(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<6xi32> {example.value = dense<[1, 4, 2, 5, 3, 6]> : tensor<6xi32>}) {
  %0 = "ttir.rearrange"(%x) <{pattern = "row col -> (col row)"}> : (tensor<2x3xi32>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}
