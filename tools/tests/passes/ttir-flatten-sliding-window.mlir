// RUN: --ttir-flatten-sliding-window
// CHECK: @convolution
// CHECK: ttir.reshape
// CHECK: batch_size = 2, input_height = 3, input_width = 4
// CHECK: tensor<1x1x12x5xf32>
// CHECK: ttir.reshape
func.func @convolution(%x: tensor<2x3x4x2xf32>, %y: tensor<5x2x2x2xf32>, %z: tensor<1x1x1x5xf32>) -> tensor<2x2x3x5xf32> {
  %0 = "ttir.conv2d"(%x, %y, %z) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<2x3x4x2xf32>, tensor<5x2x2x2xf32>, tensor<1x1x1x5xf32>) -> tensor<2x2x3x5xf32>
  return %0 : tensor<2x2x3x5xf32>
}

// CHECK: @pool
// CHECK: tensor<1x1x24x2xf32>
// CHECK: flattened_compat
// CHECK: ttir.reshape
func.func @pool(%x: tensor<2x3x4x2xf32>) -> tensor<2x2x3x2xf32> {
  %0 = "ttir.avg_pool2d"(%x) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<2x3x4x2xf32>) -> tensor<2x2x3x2xf32>
  return %0 : tensor<2x2x3x2xf32>
}

// CHECK: @channels_first
// CHECK-NOT: flattened_compat
// CHECK: return
func.func @channels_first(%x: tensor<1x2x3x3xf32>, %y: tensor<5x2x2x2xf32>) -> tensor<1x5x2x2xf32> {
  %0 = "ttir.conv2d"(%x, %y) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32, channel_dim = 1, height_dim = 2, width_dim = 3}> : (tensor<1x2x3x3xf32>, tensor<5x2x2x2xf32>) -> tensor<1x5x2x2xf32>
  return %0 : tensor<1x5x2x2xf32>
}

// CHECK: @bias_for_each_pixel
// CHECK-NOT: flattened_compat
// CHECK: return
func.func @bias_for_each_pixel(%x: tensor<1x3x3x2xf32>, %y: tensor<5x2x2x2xf32>, %z: tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32> {
  %0 = "ttir.conv2d"(%x, %y, %z) <{dilation = 1 : i32, groups = 1 : i32, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32>
  return %0 : tensor<1x2x2x5xf32>
}
