// Each element plus ten times the one two further on, after one zero on the left, plus the bias.
func.func @dilated(%x: tensor<1x4x1xf32> {example.value = dense<[[[1.0], [2.0], [3.0], [4.0]]]> : tensor<1x4x1xf32>},
    %weight: tensor<1x1x2xf32> {example.value = dense<[[[1.0, 10.0]]]> : tensor<1x1x2xf32>},
    %bias: tensor<1x1x1xf32> {example.value = dense<[[[0.5]]]> : tensor<1x1x1xf32>})
    -> (tensor<1x3x1xf32> {example.value = dense<[[[20.5], [31.5], [42.5]]]> : tensor<1x3x1xf32>}) {
  %0 = "ttir.conv1d"(%x, %weight, %bias) <{stride = 1 : i32, padding = array<i32: 1, 0>, dilation = 2 : i32, groups = 1 : i32}>
      : (tensor<1x4x1xf32>, tensor<1x1x2xf32>, tensor<1x1x1xf32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}
