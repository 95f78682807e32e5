func.func @values(
    %x: tensor<1x4x2xf32> {example.value = dense<[[[0.0, 0.0], [-3.0, 3.0], [2.0, 1.0], [2.0, 3.0]]]> :
        tensor<1x4x2xf32>},
    %weight: tensor<3x2x2xf32> {example.value = dense<[[[3.0, 0.0], [-2.0, -2.0]], [[0.0, -2.0], [2.0, 3.0]], [[-2.0,
        0.0], [-3.0, -2.0]]]> : tensor<3x2x2xf32>})
    -> (tensor<1x1x4x3xf32> {example.value = dense<[[[[0.0, 0.0, 0.0], [-6.0, 15.0, -6.0], [-2.0, -1.0, -2.0], [-21.0,
        11.0, -9.0]]]]> : tensor<1x1x4x3xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv1d"(%x, %weight, %device) <{in_channels = 2 : i32, out_channels = 3 : i32, batch_size = 1 : i32,
      input_length = 4 : i32, kernel_size = 2 : i32, stride = 1 : i32, padding = array<i32: 2, 0>, dilation = 2 : i32,
      groups = 1 : i32}> : (tensor<1x4x2xf32>, tensor<3x2x2xf32>, !ttnn.device) -> tensor<1x1x4x3xf32>
  return %0 : tensor<1x1x4x3xf32>
}
