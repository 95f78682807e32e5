// Rows 2 and 0. The indices 7 and -1 are clamped to the table.
func.func @rows(%indices: tensor<4xi32> {example.value = dense<[2, 0, 7, -1]> : tensor<4xi32>},
    %table: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>})
    -> (tensor<4x2xf32> {example.value = dense<[[5.0, 6.0], [1.0, 2.0], [5.0, 6.0], [1.0, 2.0]]> : tensor<4x2xf32>}) {
  %0 = "ttir.embedding"(%indices, %table)
      : (tensor<4xi32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}
