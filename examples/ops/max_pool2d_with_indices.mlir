// The first of equal values wins, in row-major order.
func.func @ties(%x: tensor<1x2x3x1xf32> {example.value = dense<[[[[1.0], [2.0], [7.0]], [[9.0], [7.0], [3.0]]]]> : tensor<1x2x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[9.0], [7.0]]]]> : tensor<1x1x2x1xf32>},
        tensor<1x1x2x1xi32> {example.value = dense<[[[[3], [2]]]]> : tensor<1x1x2x1xi32>}) {
  %0:2 = "ttir.max_pool2d_with_indices"(%x) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}>
      : (tensor<1x2x3x1xf32>) -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xi32>)
  return %0#0, %0#1 : tensor<1x1x2x1xf32>, tensor<1x1x2x1xi32>
}

// An index never points at padding, even beside the lowest value.
func.func @lowest(%x: tensor<1x1x3x1xf32> {example.value = dense<[[[[0xFF800000], [1.0], [2.0]]]]> : tensor<1x1x3x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[0xFF800000], [2.0]]]]> : tensor<1x1x2x1xf32>},
        tensor<1x1x2x1xi32> {example.value = dense<[[[[0], [2]]]]> : tensor<1x1x2x1xi32>}) {
  %0:2 = "ttir.max_pool2d_with_indices"(%x) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = array<i32: 0, 1, 0, 0>, ceil_mode = false}>
      : (tensor<1x1x3x1xf32>) -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xi32>)
  return %0#0, %0#1 : tensor<1x1x2x1xf32>, tensor<1x1x2x1xi32>
}
