// The front plane plus ten times the back one.
func.func @through_depth(%x: tensor<1x2x1x2x1xf32> {example.value = dense<[[[[[1.0], [2.0]]], [[[3.0], [4.0]]]]]> : tensor<1x2x1x2x1xf32>},
    %weight: tensor<1x1x2x1x1xf32> {example.value = dense<[[[[[1.0]], [[10.0]]]]]> : tensor<1x1x2x1x1xf32>})
    -> (tensor<1x1x1x2x1xf32> {example.value = dense<[[[[[31.0], [42.0]]]]]> : tensor<1x1x1x2x1xf32>}) {
  %0 = "ttir.conv3d"(%x, %weight) <{stride = 1 : i32, padding = 0 : i32, groups = 1 : i32}>
      : (tensor<1x2x1x2x1xf32>, tensor<1x1x2x1x1xf32>) -> tensor<1x1x1x2x1xf32>
  return %0 : tensor<1x1x1x2x1xf32>
}

// The row is padded to [1, 1, 2, 2], and neighbours are added.
func.func @replicated(%x: tensor<1x1x1x2x1xf32> {example.value = dense<[[[[[1.0], [2.0]]]]]> : tensor<1x1x1x2x1xf32>},
    %weight: tensor<1x1x1x1x2xf32> {example.value = dense<[[[[[1.0, 1.0]]]]]> : tensor<1x1x1x1x2xf32>})
    -> (tensor<1x1x1x3x1xf32> {example.value = dense<[[[[[2.0], [3.0], [4.0]]]]]> : tensor<1x1x1x3x1xf32>}) {
  %0 = "ttir.conv3d"(%x, %weight) <{stride = 1 : i32, padding = array<i32: 0, 0, 1>, groups = 1 : i32, padding_mode = "replicate"}>
      : (tensor<1x1x1x2x1xf32>, tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x3x1xf32>
  return %0 : tensor<1x1x1x3x1xf32>
}
