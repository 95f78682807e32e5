func.func @values(
    %x: tensor<1x1x4x2xf32> {example.value = dense<[[[[0.0, 0.0], [1.0, 1.0], [0.0, 3.0], [1.0, -2.0]]]]> :
        tensor<1x1x4x2xf32>},
    %weight: tensor<2x2x2x2xf32> {example.value = dense<[[[[0.0, 0.0], [-1.0, -2.0]], [[-3.0, -1.0], [2.0, -3.0]]],
        [[[-1.0, 3.0], [3.0, -2.0]], [[-3.0, 1.0], [-3.0, -1.0]]]]> : tensor<2x2x2x2xf32>},
    %bias: tensor<1x1x1x4xf32> {example.value = dense<[[[[0.0, 3.0, -3.0, 1.0]]]]> : tensor<1x1x1x4xf32>})
    -> (tensor<1x1x9x4xf32> {example.value = dense<[[[[0.0, 3.0, -3.0, 1.0], [-1.0, 5.0, 0.0, -2.0], [-2.0, 0.0, -5.0,
        0.0], [0.0, 3.0, -6.0, -8.0], [0.0, 0.0, 8.0, 10.0], [0.0, 2.0, -9.0, -1.0], [0.0, 3.0, 6.0, -8.0], [-1.0,
        5.0, -15.0, 4.0], [-2.0, 0.0, 1.0, 3.0]]]]> : tensor<1x1x9x4xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv_transpose2d"(%x, %weight, %bias, %device) <{in_channels = 2 : i32, out_channels = 4 : i32,
      batch_size = 1 : i32, input_height = 2 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 2>, stride =
      array<i32: 2, 1>, padding = array<i32: 1, 0>, dilation = array<i32: 1, 1>, groups = 2 : i32, output_padding =
      array<i32: 1, 0>}> : (tensor<1x1x4x2xf32>, tensor<2x2x2x2xf32>, tensor<1x1x1x4xf32>, !ttnn.device) ->
      tensor<1x1x9x4xf32>
  return %0 : tensor<1x1x9x4xf32>
}
