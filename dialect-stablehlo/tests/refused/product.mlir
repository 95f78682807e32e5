!q = !quant.uniform<i8:f32, 0.5:1>
func.func @f(%m: tensor<2x3xf32>, %b: tensor<5x2x3xf32>, %x: tensor<2x8x8x4xf32>, %k: tensor<3x3x4x6xf32>, %h: tensor<3x3x4x6xf16>, %q: tensor<3x2x!q>) {
  // expected-error @+1 {{vectors or matrices}}
  stablehlo.dot %b, %m : (tensor<5x2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  // expected-error @+1 {{pairs dimension 1 of [2, 3] with dimension 0}}
  stablehlo.dot_general %m, %m, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{a second time}}
  stablehlo.dot_general %m, %m, batching_dims = [0] x [0], contracting_dims = [0] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  // expected-error @+1 {{length of 1}}
  stablehlo.dot_general %m, %m, contracting_dims = [1] x [] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  // expected-error @+1 {{zero points of 0}}
  stablehlo.dot_general %m, %q, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2x!q>) -> tensor<2x2xf32>
  // expected-error @+1 {{does not fit}}
  stablehlo.einsum %m, %m, config = "ij,jk->ik" : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{length of 2 for 'window_strides'}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{'rhs_dilation' above 0}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {rhs_dilate = [0, 1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{needs tensor<2x3x3x6xf32>}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{2 input features per group, but a kernel for 4}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{2 batch entries into 3 groups}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 3, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{roles to 3 input dimensions}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{a second time in 'kernel dimensions'}}
  stablehlo.convolution(%x, %k) dim_numbers = raw kernel_spatial_dimensions = [2, 3], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{needs one element type}}
  stablehlo.convolution(%x, %h) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf16>) -> tensor<2x6x6x6xf32>
  // expected-error @+1 {{square matrices}}
  stablehlo.cholesky %m : tensor<2x3xf32>
  // expected-error @+1 {{needs the shape [2, 4]}}
  stablehlo.fft %m, type = RFFT, length = [4] : (tensor<2x3xf32>) -> tensor<2x3xcomplex<f32>>
  // expected-error @+1 {{the FFT of f32}}
  stablehlo.fft %m, type = FFT, length = [3] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{per feature}}
  "stablehlo.batch_norm_training"(%m, %m, %m) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}
// -----
func.func @f(%m: tensor<2x3xf32>, %b: tensor<5x2x3xf32>, %x: tensor<2x8x8x4xf32>, %k: tensor<3x3x4x6xf32>) {
  // expected-error @+1 {{once each}}
  stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 0, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x8x4xf32>, tensor<3x3x4x6xf32>) -> tensor<2x6x6x6xf32>
  return
}
