// Row 2 is named twice and row 1 never. The index 9 is out of range.
func.func @repeated(%indices: tensor<4xi32> {example.value = dense<[2, 0, 2, 9]> : tensor<4xi32>},
    %table: tensor<3x1xf32>,
    %gradient: tensor<4x1xf32> {example.value = dense<[[1.0], [2.0], [4.0], [8.0]]> : tensor<4x1xf32>})
    -> (tensor<3x1xf32> {example.value = dense<[[2.0], [0.0], [5.0]]> : tensor<3x1xf32>}) {
  %0 = "ttir.embedding_backward"(%indices, %table, %gradient)
      : (tensor<4xi32>, tensor<3x1xf32>, tensor<4x1xf32>) -> tensor<3x1xf32>
  return %0 : tensor<3x1xf32>
}
