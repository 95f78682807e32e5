// Each pixel lays down a copy of the weight, two apart, so that the copies overlap in the middle.
func.func @overlapping(%x: tensor<1x1x2x1xf32> {example.value = dense<[[[[1.0], [10.0]]]]> : tensor<1x1x2x1xf32>},
    %weight: tensor<1x1x1x3xf32> {example.value = dense<[[[[1.0, 2.0, 3.0]]]]> : tensor<1x1x1x3xf32>})
    -> (tensor<1x1x5x1xf32> {example.value = dense<[[[[1.0], [2.0], [13.0], [20.0], [30.0]]]]> : tensor<1x1x5x1xf32>}) {
  %0 = "ttir.conv_transpose2d"(%x, %weight) <{stride = 2 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, output_padding = 0 : i32}>
      : (tensor<1x1x2x1xf32>, tensor<1x1x1x3xf32>) -> tensor<1x1x5x1xf32>
  return %0 : tensor<1x1x5x1xf32>
}

// The padding crops the first pixel, and the output padding adds one that holds only the bias.
func.func @cropped(%x: tensor<1x1x2x1xf32> {example.value = dense<[[[[1.0], [10.0]]]]> : tensor<1x1x2x1xf32>},
    %weight: tensor<1x1x1x3xf32> {example.value = dense<[[[[1.0, 2.0, 3.0]]]]> : tensor<1x1x1x3xf32>},
    %bias: tensor<1x1x1x1xf32> {example.value = dense<[[[[0.5]]]]> : tensor<1x1x1x1xf32>})
    -> (tensor<1x1x5x1xf32> {example.value = dense<[[[[2.5], [13.5], [20.5], [30.5], [0.5]]]]> : tensor<1x1x5x1xf32>}) {
  %0 = "ttir.conv_transpose2d"(%x, %weight, %bias) <{stride = 2 : i32, padding = array<i32: 0, 1, 0, 0>, dilation = 1 : i32, groups = 1 : i32, output_padding = array<i32: 0, 1>}>
      : (tensor<1x1x2x1xf32>, tensor<1x1x1x3xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x5x1xf32>
  return %0 : tensor<1x1x5x1xf32>
}
