// The padding is top, bottom, left and right.
func.func @values(
    %x: tensor<1x1x9x2xf32> {example.value = dense<[[[[3.0, 2.0], [1.0, 1.0], [3.0, -2.0], [-2.0, 0.0], [2.0, -2.0],
        [-1.0, 3.0], [0.0, 3.0], [-3.0, -2.0], [1.0, 0.0]]]]> : tensor<1x1x9x2xf32>},
    %weight: tensor<2x2x2x2xf32> {example.value = dense<[[[[3.0, 2.0], [1.0, 1.0]], [[-3.0, 2.0], [0.0, -3.0]]],
        [[[-2.0, 0.0], [2.0, 0.0]], [[1.0, 3.0], [1.0, -1.0]]]]> : tensor<2x2x2x2xf32>},
    %bias: tensor<1x1x1x2xf32> {example.value = dense<[[[[1.0, 1.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x1x6x2xf32> {example.value = dense<[[[[9.0, 7.0], [-5.0, -7.0], [-12.0, -2.0], [15.0, -4.0], [7.0,
        10.0], [0.0, 5.0]]]]> : tensor<1x1x6x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv2d"(%x, %weight, %bias, %device) <{in_channels = 2 : i32, out_channels = 2 : i32, batch_size = 1 :
      i32, input_height = 3 : i32, input_width = 3 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 1, 2>,
      padding = array<i32: 0, 1, 1, 0>, dilation = array<i32: 1, 1>, groups = 1 : i32}> : (tensor<1x1x9x2xf32>,
      tensor<2x2x2x2xf32>, tensor<1x1x1x2xf32>, !ttnn.device) -> tensor<1x1x6x2xf32>
  return %0 : tensor<1x1x6x2xf32>
}

func.func @then_relu(
    %x: tensor<1x1x9x2xf32> {example.value = dense<[[[[3.0, 2.0], [1.0, 1.0], [3.0, -2.0], [-2.0, 0.0], [2.0, -2.0],
        [-1.0, 3.0], [0.0, 3.0], [-3.0, -2.0], [1.0, 0.0]]]]> : tensor<1x1x9x2xf32>},
    %weight: tensor<2x2x2x2xf32> {example.value = dense<[[[[3.0, 2.0], [1.0, 1.0]], [[-3.0, 2.0], [0.0, -3.0]]],
        [[[-2.0, 0.0], [2.0, 0.0]], [[1.0, 3.0], [1.0, -1.0]]]]> : tensor<2x2x2x2xf32>},
    %bias: tensor<1x1x1x2xf32> {example.value = dense<[[[[1.0, 1.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x1x6x2xf32> {example.value = dense<[[[[9.0, 7.0], [0.0, 0.0], [0.0, 0.0], [15.0, 0.0], [7.0, 10.0],
        [0.0, 5.0]]]]> : tensor<1x1x6x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv2d"(%x, %weight, %bias, %device) <{in_channels = 2 : i32, out_channels = 2 : i32, batch_size = 1 :
      i32, input_height = 3 : i32, input_width = 3 : i32, kernel_size = array<i32: 2, 2>, stride = array<i32: 1, 2>,
      padding = array<i32: 0, 1, 1, 0>, dilation = array<i32: 1, 1>, groups = 1 : i32, conv2d_config =
      #ttnn.conv2d_config<activation = <op_type = relu>>}> : (tensor<1x1x9x2xf32>, tensor<2x2x2x2xf32>,
      tensor<1x1x1x2xf32>, !ttnn.device) -> tensor<1x1x6x2xf32>
  return %0 : tensor<1x1x6x2xf32>
}

// The weights of all outputs share an exponent.
func.func @quantised(
    %x: tensor<1x1x9x2xf32> {example.value = dense<[[[[3.0, 2.0], [1.0, 1.0], [3.0, -2.0], [-2.0, 0.0], [2.0, -2.0],
        [-1.0, 3.0], [0.0, 3.0], [-3.0, -2.0], [1.0, 0.0]]]]> : tensor<1x1x9x2xf32>},
    %weight: tensor<2x2x1x1xf32> {example.value = dense<[[[[7.5]], [[0.375]]], [[[-1.25]], [[3.0]]]]> :
        tensor<2x2x1x1xf32>})
    -> (tensor<1x1x9x2xf32> {example.value = dense<[[[[22.0, 3.0], [7.5, 2.0], [20.0, -9.0], [-14.0, 2.0], [13.0,
        -8.0], [-5.5, 10.0], [1.5, 9.0], [-22.0, -3.0], [7.0, -1.0]]]]> : tensor<1x1x9x2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.conv2d"(%x, %weight, %device) <{in_channels = 2 : i32, out_channels = 2 : i32, batch_size = 1 : i32,
      input_height = 3 : i32, input_width = 3 : i32, kernel_size = array<i32: 1, 1>, stride = array<i32: 1, 1>,
      padding = array<i32: 0, 0>, dilation = array<i32: 1, 1>, groups = 1 : i32, conv2d_config =
      #ttnn.conv2d_config<weights_dtype = bfp_bf4>}> : (tensor<1x1x9x2xf32>, tensor<2x2x1x1xf32>, !ttnn.device) ->
      tensor<1x1x9x2xf32>
  return %0 : tensor<1x1x9x2xf32>
}
