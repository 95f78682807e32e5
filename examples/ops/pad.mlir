// A row is added above. The first column is cropped, and one is added after the last.
func.func @shifts(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<3x3xi32> {example.value = dense<[[9, 9, 9], [2, 3, 9], [5, 6, 9]]> : tensor<3x3xi32>}) {
  %0 = "ttir.pad"(%x) <{padding = array<i32: 1, 0, -1, 1>, value = 9.0 : f32}>
      : (tensor<2x3xi32>) -> tensor<3x3xi32>
  return %0 : tensor<3x3xi32>
}
