// The rows count blocks of inputs, then taps, then the inputs of a block.
func.func @rows(
    %weight: tensor<2x3x2x1x1xf32> {example.value = dense<[[[[[-3.0]], [[-3.0]]], [[[2.0]], [[-1.0]]], [[[2.0]],
        [[-3.0]]]], [[[[3.0]], [[-3.0]]], [[[-1.0]], [[3.0]]], [[[-3.0]], [[1.0]]]]]> : tensor<2x3x2x1x1xf32>})
    -> (tensor<8x2xf32> {example.value = dense<[[-3.0, 3.0], [2.0, -1.0], [-3.0, -3.0], [-1.0, 3.0], [2.0, -3.0],
        [0.0, 0.0], [-3.0, 1.0], [0.0, 0.0]]> : tensor<8x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_conv3d_weights"(%weight, %device) <{groups = 1 : i32, c_in_block = 2 : i32, alignment = 4 : i32}>
      : (tensor<2x3x2x1x1xf32>, !ttnn.device) -> tensor<8x2xf32>
  return %0 : tensor<8x2xf32>
}

func.func @consumed(
    %x: tensor<1x2x1x2x4xf32> {example.value = dense<[[[[[-1.0, 1.0, 3.0, 1.0], [3.0, 0.0, -1.0, -3.0]]], [[[3.0,
        -3.0, -2.0, 3.0], [1.0, -1.0, -2.0, 3.0]]]]]> : tensor<1x2x1x2x4xf32>},
    %weight: tensor<2x2x2x1x1xf32> {example.value = dense<[[[[[0.0]], [[0.0]]], [[[2.0]], [[0.0]]]], [[[[0.0]],
        [[-1.0]]], [[[0.0]], [[2.0]]]]]> : tensor<2x2x2x1x1xf32>})
    -> (tensor<1x1x1x2x2xf32> {example.value = dense<[[[[[2.0, 8.0], [0.0, 8.0]]]]]> : tensor<1x1x1x2x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_conv3d_weights"(%weight, %device) <{groups = 2 : i32, c_in_block = 2 : i32, alignment = 8 : i32}>
      : (tensor<2x2x2x1x1xf32>, !ttnn.device) -> tensor<16x2xf32>
  %1 = "ttnn.conv3d"(%x, %0, %device) <{in_channels = 4 : i32, out_channels = 2 : i32, batch_size = 1 : i32,
      input_depth = 2 : i32, input_height = 1 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 1, 1>, stride
      = array<i32: 1, 1, 1>, padding = array<i32: 0, 0, 0>, groups = 2 : i32, conv3d_config =
      #ttnn.conv3d_config<c_in_block = 2>}> : (tensor<1x2x1x2x4xf32>, tensor<16x2xf32>, !ttnn.device) ->
      tensor<1x1x1x2x2xf32>
  return %1 : tensor<1x1x1x2x2xf32>
}
