// A row of zeros goes below. The two filters are [10, 1] and [0, -1], down a column.
func.func @layouts(
    %x: tensor<1x1x2x3xf32> {example.value = dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]> : tensor<1x1x2x3xf32>},
    %w: tensor<2x1x1x2xf32> {example.value = dense<[[[[10.0, 0.0]]], [[[1.0, -1.0]]]]> : tensor<2x1x1x2xf32>})
    -> (tensor<1x2x2x2xf32> {example.value = dense<[[[[14.0, -4.0], [36.0, -6.0]], [[40.0, 0.0], [60.0, 0.0]]]]> : tensor<1x2x2x2xf32>}) {
  %out0 = ttir.empty() : tensor<1x2x2x2xf32>
  %0 = "ttir.convolution"(%x, %w, %out0) <{feature_group_count = 1, batch_group_count = 1,
      window_strides = array<i64: 1, 2>, padding = array<i64: 0, 1, 0, 0>,
      convolution_layout = #ttir<convolution_layout
        input_batch = 0, input_feature = 1, input_spatial_dimensions = 2x3,
        kernel_output_feature = 3, kernel_input_feature = 2, kernel_spatial_dimensions = 0x1,
        output_batch = 0, output_feature = 3, output_spatial_dimensions = 1x2>}>
      : (tensor<1x1x2x3xf32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// The filter [1, 10] slides over [0, 2, 0, 3].
func.func @transposed(
    %x: tensor<1x1x2xf32> {example.value = dense<[[[2.0, 3.0]]]> : tensor<1x1x2xf32>},
    %w: tensor<1x1x2xf32> {example.value = dense<[[[10.0, 1.0]]]> : tensor<1x1x2xf32>},
    %bias: tensor<1xf32> {example.value = dense<100.0> : tensor<1xf32>})
    -> (tensor<1x1x3xf32> {example.value = dense<[[[120.0, 102.0, 130.0]]]> : tensor<1x1x3xf32>}) {
  %out0 = ttir.empty() : tensor<1x1x3xf32>
  %0 = "ttir.convolution"(%x, %w, %bias, %out0) <{feature_group_count = 1, batch_group_count = 1,
      input_dilation = array<i64: 2>, window_reversal = array<i1: true>,
      padding = dense<[[1, 0]]> : tensor<1x2xi64>,
      convolution_layout = #ttir<convolution_layout
        input_batch = 0, input_feature = 1, input_spatial_dimensions = 2,
        kernel_output_feature = 0, kernel_input_feature = 1, kernel_spatial_dimensions = 2,
        output_batch = 0, output_feature = 1, output_spatial_dimensions = 2>}>
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<1xf32>, tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  return %0 : tensor<1x1x3xf32>
}

func.func @max(
    %x: tensor<1x1x2x3xf32> {example.value = dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]> : tensor<1x1x2x3xf32>})
    -> (tensor<1x1x1x2xf32> {example.value = dense<[[[[5.0, 6.0]]]]> : tensor<1x1x1x2xf32>}) {
  %out0 = ttir.empty() : tensor<1x1x1x2xf32>
  %0 = "ttir.pooling"(%x, %out0) <{pooling_method = #ttir<pooling_method Max>,
      window_dimensions = array<i64: 1, 1, 2, 2>, operandSegmentSizes = array<i32: 1, 1>}>
      : (tensor<1x1x2x3xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}

// Padding counts.
func.func @average(
    %x: tensor<1x1x2x3xf32> {example.value = dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]> : tensor<1x1x2x3xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.5, 2.5], [2.0, 5.5]]]]> : tensor<1x1x2x2xf32>}) {
  %out0 = ttir.empty() : tensor<1x1x2x2xf32>
  %0 = "ttir.pooling"(%x, %out0) <{pooling_method = #ttir<pooling_method Average>,
      window_dimensions = array<i64: 1, 1, 1, 2>, operandSegmentSizes = array<i32: 1, 1>,
      window_strides = array<i64: 1, 1, 1, 2>, padding = array<i64: 0, 0, 0, 0, 0, 0, 1, 0>}>
      : (tensor<1x1x2x3xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

func.func @sum(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[32, 34, 36], [52, 54, 56]]> : tensor<2x3xi32>}) {
  %out0 = ttir.empty() : tensor<2x3xi32>
  %0 = "ttir.pooling"(%x, %out0) <{pooling_method = #ttir<pooling_method Sum>,
      window_dimensions = array<i64: 2, 1>, operandSegmentSizes = array<i32: 1, 1>}>
      : (tensor<3x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
