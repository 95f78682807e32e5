func.func @with_padding(
    %x: tensor<1x1x12x1xf32> {example.value = dense<[[[[-2.0], [-6.0], [-7.0], [-9.0], [2.0], [-4.0], [1.0], [-3.0],
        [-1.0], [-5.0], [-8.0], [0.0]]]]> : tensor<1x1x12x1xf32>})
    -> (tensor<1x1x4x1xf32> {example.value = dense<[[[[-2.0], [-4.0], [-2.0], [-2.5]]]]> : tensor<1x1x4x1xf32>}) {
  %0 = "ttnn.avg_pool2d"(%x) <{batch_size = 1 : si32, input_height = 3 : si32, input_width = 4 : si32, channels = 1 :
      si32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 2>, padding = array<i32: 1, 0>, dilation =
      array<i32: 1, 1>, ceil_mode = false, count_include_pad = true}> : (tensor<1x1x12x1xf32>) -> tensor<1x1x4x1xf32>
  return %0 : tensor<1x1x4x1xf32>
}

func.func @without_padding(
    %x: tensor<1x1x12x1xf32> {example.value = dense<[[[[-2.0], [-6.0], [-7.0], [-9.0], [2.0], [-4.0], [1.0], [-3.0],
        [-1.0], [-5.0], [-8.0], [0.0]]]]> : tensor<1x1x12x1xf32>})
    -> (tensor<1x1x4x1xf32> {example.value = dense<[[[[-4.0], [-8.0], [-2.0], [-2.5]]]]> : tensor<1x1x4x1xf32>}) {
  %0 = "ttnn.avg_pool2d"(%x) <{batch_size = 1 : si32, input_height = 3 : si32, input_width = 4 : si32, channels = 1 :
      si32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 2>, padding = array<i32: 1, 0>, dilation =
      array<i32: 1, 1>, ceil_mode = false, count_include_pad = false}> : (tensor<1x1x12x1xf32>) -> tensor<1x1x4x1xf32>
  return %0 : tensor<1x1x4x1xf32>
}
