func.func @f(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{an array of 2 for 'kernel'}}
  %0 = "ttir.max_pool2d"(%a) <{kernel = array<i32: 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}> : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{needs tensor<1x4x2x2xf32> for its result}}
  %0 = "ttir.avg_pool2d"(%a) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = array<i32: 0, 0, 0, 1>, ceil_mode = true}> : (tensor<1x4x4x2xf32>) -> tensor<1x4x3x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{needs integers for its indices}}
  %0:2 = "ttir.max_pool2d_with_indices"(%a) <{kernel = array<i32: 1, 2>, stride = array<i32: 1, 2>, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}> : (tensor<1x4x4x2xf32>) -> (tensor<1x4x2x2xf32>, tensor<1x4x2x2xf32>)
  return
}

// -----

func.func @f(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{needs at least rank 3}}
  %0 = "ttir.global_avg_pool2d"(%a) : (tensor<2x2xf32>) -> tensor<1x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>) {
  // expected-error @+1 {{needs the mode}}
  %0 = "ttir.upsample2d"(%a) <{scale_factor = 1 : si32, mode = "cubic"}> : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return
}
