func.func @values(
    %bias: tensor<1x1x1x4xf32> {example.value = dense<[[[[0.0, 3.0, -3.0, 1.0]]]]> : tensor<1x1x1x4xf32>})
    -> (tensor<1x1x1x4xf32> {example.value = dense<[[[[0.0, 3.0, -3.0, 1.0]]]]> : tensor<1x1x1x4xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.prepare_conv_transpose2d_bias"(%bias, %device) <{input_memory_config =
      #ttnn.memory_config<#ttnn.buffer_type<dram>, <interleaved>>, input_tensor_layout = #ttnn.layout<tile>,
      input_dtype = #ttcore.supportedDataTypes<f32>, in_channels = 2 : i32, out_channels = 4 : i32, batch_size = 1 :
      i32, input_height = 2 : i32, input_width = 2 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 1>,
      padding = array<i32: 1, 0>, dilation = array<i32: 1, 1>, groups = 2 : i32}> : (tensor<1x1x1x4xf32>,
      !ttnn.device) -> tensor<1x1x1x4xf32>
  return %0 : tensor<1x1x1x4xf32>
}
