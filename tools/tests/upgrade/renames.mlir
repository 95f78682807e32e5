func.func @power(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[2.0, 3.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[9.0, -1.0]> : tensor<2xf32>}) {
  %out0 = ttir.empty() : tensor<2xf32>
  %0 = "ttir.power"(%x, %y, %out0)
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @clamp(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[2.0, 0.0]> : tensor<2xf32>}) {
  %out0 = ttir.empty() : tensor<2xf32>
  %0 = "ttir.clamp"(%x, %out0) <{min = 0.0 : f32, max = 2.0 : f32}>
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @slice(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<1xf32> {example.value = dense<-1.0> : tensor<1xf32>}) {
  %0 = "ttir.slice"(%x) <{begins = [1 : i32], ends = [2 : i32], step = [1 : i32]}>
      : (tensor<2xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

func.func @select(
    %x: tensor<4xi32> {example.value = dense<[5, 6, 7, 8]> : tensor<4xi32>})
    -> (tensor<2xi32> {example.value = dense<[6, 8]> : tensor<2xi32>}) {
  %out0 = ttir.empty() : tensor<2xi32>
  %0 = "ttir.select"(%x, %out0) <{dim = 0 : si32, begin = 1 : si32, length = 1 : si32, stride = 2 : si32}>
      : (tensor<4xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @fill()
    -> (tensor<2xi32> {example.value = dense<[4, 5]> : tensor<2xi32>}) {
  %out0 = ttir.empty() : tensor<2xi32>
  %0 = "ttir.fill"(%out0) <{value = dense<[4, 5]> : tensor<2xi32>}>
      : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// (7 - 1) / sqrt(4) * 2 + 10
func.func @batch_norm(
    %x: tensor<1x1xf32> {example.value = dense<7.0> : tensor<1x1xf32>},
    %scale: tensor<1xf32> {example.value = dense<2.0> : tensor<1xf32>},
    %offset: tensor<1xf32> {example.value = dense<10.0> : tensor<1xf32>},
    %mean: tensor<1xf32> {example.value = dense<1.0> : tensor<1xf32>},
    %variance: tensor<1xf32> {example.value = dense<4.0> : tensor<1xf32>})
    -> (tensor<1x1xf32> {example.value = dense<16.0> : tensor<1x1xf32>}) {
  %out0 = ttir.empty() : tensor<1x1xf32>
  %0 = "ttir.batch_norm"(%x, %scale, %offset, %mean, %variance, %out0) <{dimension = 1 : i32,
      epsilon = 0.0 : f32, training = false}>
      : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

func.func @repeat(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<4xf32> {example.value = dense<[3.0, -1.0, 3.0, -1.0]> : tensor<4xf32>}) {
  %out0 = ttir.empty() : tensor<4xf32>
  %0 = "ttir.repeat"(%x, %out0) <{repeat_dimensions = array<i32: 2>}>
      : (tensor<2xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// The input becomes the first dimension, where NumPy's rule would make it the last.
func.func @broadcast(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[3.0, 3.0], [-1.0, -1.0]]> : tensor<2x2xf32>}) {
  %out0 = ttir.empty() : tensor<2x2xf32>
  %0 = "ttir.broadcast"(%x, %out0) <{dimension = [0]}>
      : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// One column of zeros on the left, and every other window.
func.func @conv2d(
    %x: tensor<1x2x3x1xf32> {example.value = dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]]]]> : tensor<1x2x3x1xf32>},
    %w: tensor<1x1x1x2xf32> {example.value = dense<[[[[10.0, 1.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x2x2x1xf32> {example.value = dense<[[[[1.0], [23.0]], [[4.0], [56.0]]]]> : tensor<1x2x2x1xf32>}) {
  %out0 = ttir.empty() : tensor<1x2x2x1xf32>
  %0 = "ttir.conv2d"(%x, %w, %out0) <{stride_height = 1 : si32, stride_width = 2 : si32,
      dilation_height = 1 : si32, dilation_width = 1 : si32, groups = 1 : si32, padding_left = 1 : si32,
      padding_right = 0 : si32, padding_top = 0 : si32, padding_bottom = 0 : si32}>
      : (tensor<1x2x3x1xf32>, tensor<1x1x1x2xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

func.func @max_pool2d(
    %x: tensor<1x2x3x1xf32> {example.value = dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]]]]> : tensor<1x2x3x1xf32>})
    -> (tensor<1x1x3x1xf32> {example.value = dense<[[[[4.0], [5.0], [6.0]]]]> : tensor<1x1x3x1xf32>}) {
  %out0 = ttir.empty() : tensor<1x1x3x1xf32>
  %0 = "ttir.max_pool2d"(%x, %out0) <{kernel_height = 2 : si32, kernel_width = 1 : si32,
      stride_height = 1 : si32, stride_width = 1 : si32, dilation_height = 1 : si32,
      dilation_width = 1 : si32, padding_left = 0 : si32, padding_right = 0 : si32, padding_top = 0 : si32,
      padding_bottom = 0 : si32, ceil_mode = false}>
      : (tensor<1x2x3x1xf32>, tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

func.func @fill_cache(
    %cache: tensor<1x1x2x1xf32> {example.value = dense<9.0> : tensor<1x1x2x1xf32>},
    %x: tensor<1x1x1x1xf32> {example.value = dense<4.0> : tensor<1x1x1x1xf32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[4.0], [9.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.fill_cache"(%cache, %x) <{batch_offset = 0 : i32}>
      : (tensor<1x1x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
