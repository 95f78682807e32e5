// Padding loses even to a negative value, and NaN wins.
func.func @negative(%x: tensor<1x1x3x1xf32> {example.value = dense<[[[[-3.0], [0x7FC00000], [5.0]]]]> : tensor<1x1x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[-3.0], [0x7FC00000]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.max_pool2d"(%x) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = array<i32: 0, 1, 0, 0>, ceil_mode = false}>
      : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}

// The two 2x2 windows of a flattened 2x3 image.
func.func @flattened(%x: tensor<1x1x6x1xi32> {example.value = dense<[[[[7], [2], [3], [4], [5], [6]]]]> : tensor<1x1x6x1xi32>})
    -> (tensor<1x1x2x1xi32> {example.value = dense<[[[[7], [6]]]]> : tensor<1x1x2x1xi32>}) {
  %0 = "ttir.max_pool2d"(%x) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false, flattened_compat_info = #ttir<flattened_compat batch_size = 1, input_height = 2, input_width = 3>}>
      : (tensor<1x1x6x1xi32>) -> tensor<1x1x2x1xi32>
  return %0 : tensor<1x1x2x1xi32>
}
