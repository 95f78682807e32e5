func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{needs 'stride' of at least 1}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 0 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{an array of 2 or 4 for 'padding'}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 1 : i32, padding = array<i32: 0, 0, 0>, dilation = 1 : i32, groups = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{cannot split 2 input channels into 0 groups}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 0 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{has 1 input channels per group, but a weight for 2}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 2 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{needs a layout that names each of 4 dimensions}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, channel_dim = 1}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>, %c: tensor<1x3x1x2xf32>) {
  // expected-error @+1 {{cannot broadcast its bias}}
  %0 = "ttir.conv2d"(%a, %b, %c) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>, tensor<1x3x1x2xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{for an input flattened from [1, 2, 3]}}
  %0 = "ttir.conv2d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, flattened_compat_info = #ttir<flattened_compat batch_size = 1, input_height = 2, input_width = 3>}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x2xf32>, %b: tensor<2x2x3xf32>) {
  // expected-error @+1 {{has a window of 5 positions, but a padded input of 4}}
  %0 = "ttir.conv1d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 2 : i32, groups = 1 : i32}> : (tensor<1x4x2xf32>, tensor<2x2x3xf32>) -> tensor<1x1x2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x1xf32>, %b: tensor<1x1x4611686018427387904xf32>) {
  // expected-error @+1 {{does not fit 64 bits}}
  %0 = "ttir.conv1d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 8 : i32, groups = 1 : i32}> : (tensor<1x4x1xf32>, tensor<1x1x4611686018427387904xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x1x1x1x1xf32>, %b: tensor<1x1x1x1x1xf32>) {
  // expected-error @+1 {{needs the padding mode}}
  %0 = "ttir.conv3d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, groups = 1 : i32, padding_mode = "reflect"}> : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32>
  return
}

// -----

func.func @f(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x1x1xf32>) {
  // expected-error @+1 {{would have a dimension of size -2}}
  %0 = "ttir.conv_transpose2d"(%a, %b) <{stride = 1 : i32, padding = 3 : i32, dilation = 1 : i32, groups = 1 : i32, output_padding = 0 : i32}> : (tensor<1x4x4x2xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x2xf32>
  return
}
