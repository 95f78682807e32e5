// The last window hangs beyond the image, and that part does not count.
func.func @overhanging(%x: tensor<1x1x3x1xf32> {example.value = dense<[[[[2.0], [4.0], [6.0]]]]> : tensor<1x1x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[3.0], [6.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.avg_pool2d"(%x) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = 0 : i32, ceil_mode = true}>
      : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}

// By default the padding counts, as a zero.
func.func @padding_counts(%x: tensor<1x1x3x1xf32> {example.value = dense<[[[[2.0], [4.0], [6.0]]]]> : tensor<1x1x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[1.0], [5.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.avg_pool2d"(%x) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = array<i32: 0, 1, 0, 0>, ceil_mode = false}>
      : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}

// Here it does not.
func.func @padding_ignored(%x: tensor<1x1x3x1xf32> {example.value = dense<[[[[2.0], [4.0], [6.0]]]]> : tensor<1x1x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[2.0], [5.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.avg_pool2d"(%x) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = array<i32: 0, 1, 0, 0>, ceil_mode = false, count_include_pad = false}>
      : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
