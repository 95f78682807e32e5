func.func @values(
    %x: tensor<1x1x12x1xf32> {example.value = dense<[[[[-2.0], [-6.0], [-7.0], [-9.0], [2.0], [-4.0], [1.0], [-3.0],
        [-1.0], [-5.0], [-8.0], [0.0]]]]> : tensor<1x1x12x1xf32>})
    -> (tensor<1x1x4x1xf32> {example.value = dense<[[[[2.0], [1.0], [-1.0], [0.0]]]]> : tensor<1x1x4x1xf32>},
        tensor<1x1x4x1xui32> {example.value = dense<[[[[4], [6], [8], [11]]]]> : tensor<1x1x4x1xui32>}) {
  %0:2 = "ttnn.max_pool2d_with_indices"(%x) <{batch_size = 1 : si32, input_height = 3 : si32, input_width = 4 : si32,
      channels = 1 : si32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 2>, padding = array<i32: 0, 0>,
      dilation = array<i32: 1, 1>, ceil_mode = true}> : (tensor<1x1x12x1xf32>) -> (tensor<1x1x4x1xf32>,
      tensor<1x1x4x1xui32>)
  return %0#0, %0#1 : tensor<1x1x4x1xf32>, tensor<1x1x4x1xui32>
}
