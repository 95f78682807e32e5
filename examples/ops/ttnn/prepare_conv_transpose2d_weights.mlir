func.func @mirrored(
    %x: tensor<1x1x4x2xf32> {example.value = dense<[[[[0.0, 0.0], [1.0, 1.0], [0.0, 3.0], [1.0, -2.0]]]]> :
        tensor<1x1x4x2xf32>},
    %weight: tensor<2x2x2x2xf32> {example.value = dense<[[[[0.0, 0.0], [-1.0, -2.0]], [[-3.0, -1.0], [2.0, -3.0]]],
        [[[-1.0, 3.0], [3.0, -2.0]], [[-3.0, 1.0], [-3.0, -1.0]]]]> : tensor<2x2x2x2xf32>})
    -> (tensor<1x1x9x4xf32> {example.value = dense<[[[[0.0, 0.0, 0.0, 0.0], [-1.0, 2.0, 3.0, -3.0], [-2.0, -3.0, -2.0,
        -1.0], [0.0, 0.0, -3.0, -9.0], [0.0, -3.0, 11.0, 9.0], [0.0, -1.0, -6.0, -2.0], [0.0, 0.0, 9.0, -9.0], [-1.0,
        2.0, -12.0, 3.0], [-2.0, -3.0, 4.0, 2.0]]]]> : tensor<1x1x9x4xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_conv_transpose2d_weights"(%weight, %device) <{input_memory_config =
      #ttnn.memory_config<#ttnn.buffer_type<dram>, <interleaved>>, input_tensor_layout = #ttnn.layout<tile>,
      input_dtype = #ttcore.supportedDataTypes<f32>, weights_format = "IOHW", has_bias = false, in_channels = 2 : i32,
      out_channels = 4 : i32, batch_size = 1 : i32, input_height = 2 : i32, input_width = 2 : i32, kernel_size =
      array<i32: 2, 2>, stride = array<i32: 2, 1>, padding = array<i32: 1, 0>, dilation = array<i32: 1, 1>, groups = 2
      : i32, output_padding = array<i32: 1, 0>}> : (tensor<2x2x2x2xf32>, !ttnn.device) -> tensor<1x1x8x4xf32>
  %1 = "ttnn.conv_transpose2d"(%x, %0, %device) <{in_channels = 2 : i32, out_channels = 4 : i32, batch_size = 1 : i32,
      input_height = 2 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 1>,
      padding = array<i32: 1, 0>, dilation = array<i32: 1, 1>, groups = 2 : i32, output_padding = array<i32: 1, 0>}> :
      (tensor<1x1x4x2xf32>, tensor<1x1x8x4xf32>, !ttnn.device) -> tensor<1x1x9x4xf32>
  return %1 : tensor<1x1x9x4xf32>
}

func.func @mirrored_already(
    %x: tensor<1x1x4x2xf32> {example.value = dense<[[[[0.0, 0.0], [1.0, 1.0], [0.0, 3.0], [1.0, -2.0]]]]> :
        tensor<1x1x4x2xf32>},
    %weight: tensor<2x2x2x2xf32> {example.value = dense<[[[[0.0, 0.0], [-1.0, -2.0]], [[-3.0, -1.0], [2.0, -3.0]]],
        [[[-1.0, 3.0], [3.0, -2.0]], [[-3.0, 1.0], [-3.0, -1.0]]]]> : tensor<2x2x2x2xf32>})
    -> (tensor<1x1x9x4xf32> {example.value = dense<[[[[0.0, 0.0, 0.0, 0.0], [0.0, -1.0, 3.0, 1.0], [0.0, -3.0, -1.0,
        -3.0], [0.0, 0.0, -6.0, -3.0], [-2.0, -3.0, 13.0, -7.0], [-1.0, 2.0, -6.0, 6.0], [0.0, 0.0, 9.0, 3.0], [0.0,
        -1.0, -9.0, -11.0], [0.0, -3.0, 2.0, 6.0]]]]> : tensor<1x1x9x4xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_conv_transpose2d_weights"(%weight, %device) <{input_memory_config =
      #ttnn.memory_config<#ttnn.buffer_type<dram>, <interleaved>>, input_tensor_layout = #ttnn.layout<tile>,
      input_dtype = #ttcore.supportedDataTypes<f32>, weights_format = "IOHW", has_bias = false, mirror_kernel = false,
      in_channels = 2 : i32, out_channels = 4 : i32, batch_size = 1 : i32, input_height = 2 : i32, input_width = 2 :
      i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 1>, padding = array<i32: 1, 0>, dilation =
      array<i32: 1, 1>, groups = 2 : i32, output_padding = array<i32: 1, 0>}> : (tensor<2x2x2x2xf32>, !ttnn.device) ->
      tensor<1x1x8x4xf32>
  %1 = "ttnn.conv_transpose2d"(%x, %0, %device) <{in_channels = 2 : i32, out_channels = 4 : i32, batch_size = 1 : i32,
      input_height = 2 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 1>,
      padding = array<i32: 1, 0>, dilation = array<i32: 1, 1>, groups = 2 : i32, output_padding = array<i32: 1, 0>}> :
      (tensor<1x1x4x2xf32>, tensor<1x1x8x4xf32>, !ttnn.device) -> tensor<1x1x9x4xf32>
  return %1 : tensor<1x1x9x4xf32>
}
