// The padding is top, left, bottom and right, and never wins.
func.func @values(
    %x: tensor<1x1x12x1xf32> {example.value = dense<[[[[-2.0], [-6.0], [-7.0], [-9.0], [2.0], [-4.0], [1.0], [-3.0],
        [-1.0], [-5.0], [-8.0], [0.0]]]]> : tensor<1x1x12x1xf32>})
    -> (tensor<1x1x6x1xf32> {example.value = dense<[[[[2.0], [1.0], [-3.0], [-1.0], [-5.0], [0.0]]]]> :
        tensor<1x1x6x1xf32>}) {
  %0 = "ttnn.max_pool2d"(%x) <{batch_size = 1 : si32, input_height = 3 : si32, input_width = 4 : si32, channels = 1 :
      si32, kernel_size = array<i32: 2, 2>, stride = array<i32: 2, 2>, padding = array<i32: 0, 1, 1, 1>, dilation =
      array<i32: 1, 1>, ceil_mode = false}> : (tensor<1x1x12x1xf32>) -> tensor<1x1x6x1xf32>
  return %0 : tensor<1x1x6x1xf32>
}
