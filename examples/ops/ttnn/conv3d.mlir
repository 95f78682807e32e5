func.func @values(
    %x: tensor<1x2x1x2x4xf32> {example.value = dense<[[[[[-1.0, 1.0, 3.0, 1.0], [3.0, 0.0, -1.0, -3.0]]], [[[3.0,
        -3.0, -2.0, 3.0], [1.0, -1.0, -2.0, 3.0]]]]]> : tensor<1x2x1x2x4xf32>},
    %weight: tensor<2x2x2x1x1xf32> {example.value = dense<[[[[[0.0]], [[0.0]]], [[[2.0]], [[0.0]]]], [[[[0.0]],
        [[-1.0]]], [[[0.0]], [[2.0]]]]]> : tensor<2x2x2x1x1xf32>},
    %bias: tensor<1x2xf32> {example.value = dense<[[1.0, 1.0]]> : tensor<1x2xf32>})
    -> (tensor<1x3x1x2x2xf32> {example.value = dense<[[[[[3.0, 0.0], [1.0, -4.0]]], [[[3.0, 9.0], [1.0, 9.0]]],
        [[[-5.0, 9.0], [-1.0, 9.0]]]]]> : tensor<1x3x1x2x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv3d"(%x, %weight, %bias, %device) <{in_channels = 4 : i32, out_channels = 2 : i32, batch_size = 1 :
      i32, input_depth = 2 : i32, input_height = 1 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 1, 1>,
      stride = array<i32: 1, 1, 1>, padding = array<i32: 1, 0, 0>, groups = 2 : i32, padding_mode = "replicate"}> :
      (tensor<1x2x1x2x4xf32>, tensor<2x2x2x1x1xf32>, tensor<1x2xf32>, !ttnn.device) -> tensor<1x3x1x2x2xf32>
  return %0 : tensor<1x3x1x2x2xf32>
}
