// Each pixel plus ten times the one below and to its right.
func.func @diagonal(%x: tensor<1x2x3x1xf32> {example.value = dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]]]]> : tensor<1x2x3x1xf32>},
    %weight: tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, 0.0], [0.0, 10.0]]]]> : tensor<1x1x2x2xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[51.0], [62.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.conv2d"(%x, %weight) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}>
      : (tensor<1x2x3x1xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}

// Channels first, each with its own weight and bias. The second padding is the left one.
func.func @grouped(%x: tensor<1x2x1x1xi32> {example.value = dense<[[[[5]], [[7]]]]> : tensor<1x2x1x1xi32>},
    %weight: tensor<2x1x1x1xi32> {example.value = dense<[[[[2]]], [[[3]]]]> : tensor<2x1x1x1xi32>},
    %bias: tensor<1x2x1x1xi32> {example.value = dense<[[[[100]], [[200]]]]> : tensor<1x2x1x1xi32>})
    -> (tensor<1x2x1x2xi32> {example.value = dense<[[[[100, 110]], [[200, 221]]]]> : tensor<1x2x1x2xi32>}) {
  %0 = "ttir.conv2d"(%x, %weight, %bias) <{stride = 1 : i32, padding = array<i32: 0, 1, 0, 0>, dilation = 1 : i32, groups = 2 : i32, channel_dim = 1, height_dim = 2, width_dim = 3}>
      : (tensor<1x2x1x1xi32>, tensor<2x1x1x1xi32>, tensor<1x2x1x1xi32>) -> tensor<1x2x1x2xi32>
  return %0 : tensor<1x2x1x2xi32>
}

// The column sums of a flattened 2x3 image.
func.func @flattened(%x: tensor<1x1x6x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]]]> : tensor<1x1x6x1xbf16>},
    %weight: tensor<1x1x2x1xbf16> {example.value = dense<[[[[1.0], [1.0]]]]> : tensor<1x1x2x1xbf16>})
    -> (tensor<1x1x3x1xbf16> {example.value = dense<[[[[5.0], [7.0], [9.0]]]]> : tensor<1x1x3x1xbf16>}) {
  %0 = "ttir.conv2d"(%x, %weight) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, flattened_compat_info = #ttir<flattened_compat batch_size = 1, input_height = 2, input_width = 3>}>
      : (tensor<1x1x6x1xbf16>, tensor<1x1x2x1xbf16>) -> tensor<1x1x3x1xbf16>
  return %0 : tensor<1x1x3x1xbf16>
}
