// Each pixel becomes a 2x2 block.
func.func @nearest(%x: tensor<1x1x2x1xi32> {example.value = dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi32>})
    -> (tensor<1x2x4x1xi32> {example.value = dense<[[[[1], [1], [2], [2]], [[1], [1], [2], [2]]]]> : tensor<1x2x4x1xi32>}) {
  %0 = "ttir.upsample2d"(%x) <{scale_factor = 2 : si32}>
      : (tensor<1x1x2x1xi32>) -> tensor<1x2x4x1xi32>
  return %0 : tensor<1x2x4x1xi32>
}

// The new pixels read positions -0.25, 0.25, 0.75 and 1.25, clamped to the row.
func.func @bilinear(%x: tensor<1x1x2x1xf32> {example.value = dense<[[[[0.0], [4.0]]]]> : tensor<1x1x2x1xf32>})
    -> (tensor<1x1x4x1xf32> {example.value = dense<[[[[0.0], [1.0], [3.0], [4.0]]]]> : tensor<1x1x4x1xf32>}) {
  %0 = "ttir.upsample2d"(%x) <{scale_factor = array<i32: 1, 2>, mode = "bilinear"}>
      : (tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32>
  return %0 : tensor<1x1x4x1xf32>
}
