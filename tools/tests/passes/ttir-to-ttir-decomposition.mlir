// RUN: --ttir-to-ttir-decomposition

// CHECK: @dot_with_inner_batch
// CHECK: ttir.matmul
// CHECK: (tensor<3x5x8xbf16>, tensor<3x8x2xf32>) -> tensor<3x5x2xf32>
func.func @dot_with_inner_batch(%a: tensor<2x3x4x5xbf16>, %b: tensor<4x2x3x2xf32>) -> tensor<3x5x2xf32> {
  %0 = "ttir.dot_general"(%a, %b) <{batch_dims_lhs = array<i64: 1>, contract_dims_lhs = array<i64: 2, 0>, batch_dims_rhs = array<i64: 2>, contract_dims_rhs = array<i64: 0, 3>}> : (tensor<2x3x4x5xbf16>, tensor<4x2x3x2xf32>) -> tensor<3x5x2xf32>
  return %0 : tensor<3x5x2xf32>
}

// CHECK: @dot_of_vectors
// CHECK: ttir.matmul
func.func @dot_of_vectors(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<i32> {
  %0 = "ttir.dot_general"(%a, %b) <{batch_dims_lhs = array<i64>, contract_dims_lhs = array<i64: 0>, batch_dims_rhs = array<i64>, contract_dims_rhs = array<i64: 0>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK: @outer_product
// CHECK: ttir.multiply
func.func @outer_product(%a: tensor<3xf32>, %b: tensor<2xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.dot_general"(%a, %b) <{batch_dims_lhs = array<i64>, contract_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK: @dynamic_dot_stays
// CHECK: ttir.dot_general
func.func @dynamic_dot_stays(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<f32> {
  %0 = "ttir.dot_general"(%a, %b) <{batch_dims_lhs = array<i64>, contract_dims_lhs = array<i64: 0>, batch_dims_rhs = array<i64>, contract_dims_rhs = array<i64: 0>}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK: @all_of_floats
// CHECK: ttir.ne
// CHECK: ttir.prod
func.func @all_of_floats(%a: tensor<3x4xf32>) -> tensor<3xf32> {
  %0 = "ttir.reduce_and"(%a) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x4xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK: @any_of_floats
// CHECK: ttir.ne
// CHECK: ttir.sum
// CHECK: ttir.ne
func.func @any_of_floats(%a: tensor<3x4xbf16>) -> tensor<1x4xbf16> {
  %0 = "ttir.reduce_or"(%a) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<3x4xbf16>) -> tensor<1x4xbf16>
  return %0 : tensor<1x4xbf16>
}

// CHECK: @count_does_not_wrap
// CHECK: ttir.sum
// CHECK: -> tensor<f32>
func.func @count_does_not_wrap() -> tensor<i8> {
  %0 = "ttir.ones"() <{shape = array<i32: 256>}> : () -> tensor<256xi8>
  %1 = "ttir.reduce_or"(%0) <{keep_dim = false}> : (tensor<256xi8>) -> tensor<i8>
  return %1 : tensor<i8>
}

// CHECK: @prod_of_two_dims
// CHECK: dim_arg = [2 : i32]
// CHECK: dim_arg = [0 : i32]
func.func @prod_of_two_dims(%a: tensor<2x3x2xf16>) -> tensor<3xf16> {
  %0 = "ttir.prod"(%a) <{dim_arg = [0 : i32, -1 : i32], keep_dim = false}> : (tensor<2x3x2xf16>) -> tensor<3xf16>
  return %0 : tensor<3xf16>
}

// CHECK: @argmax_of_two_dims
// CHECK: ttir.argmax
// CHECK: (tensor<3x8xf32>)
func.func @argmax_of_two_dims(%a: tensor<2x3x4xf32>) -> tensor<1x3x1xi64> {
  %0 = "ttir.argmax"(%a) <{dim_arg = [2 : i32, 0 : i32], keep_dim = true}> : (tensor<2x3x4xf32>) -> tensor<1x3x1xi64>
  return %0 : tensor<1x3x1xi64>
}

// CHECK: @index_backwards
// CHECK: ttir.slice_static
func.func @index_backwards(%a: tensor<2x6xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.index"(%a) <{dim = -1 : i32, begin = -1 : i32, end = 0 : i32, step = -2 : i32}> : (tensor<2x6xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK: @last_run_is_short
// CHECK: ends = [4 : i32]
// CHECK: ends = [7 : i32]
// CHECK: ttir.concat
func.func @last_run_is_short(%a: tensor<7xf32>) -> tensor<3xf32> {
  %0 = "ttir.index_select"(%a) <{dim = 0 : si32, begin = 2 : si32, length = 2 : si32, stride = 4 : si32}> : (tensor<7xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK: @too_many_runs_stay
// CHECK: ttir.index_select
func.func @too_many_runs_stay(%a: tensor<10000xi8>) -> tensor<5000xi8> {
  %0 = "ttir.index_select"(%a) <{dim = 0 : si32, begin = 0 : si32, length = 1 : si32, stride = 2 : si32}> : (tensor<10000xi8>) -> tensor<5000xi8>
  return %0 : tensor<5000xi8>
}

// CHECK: @crop_and_pad
// CHECK: ttir.slice_static
// CHECK: array<i32: 0, 2, 0, 0>
func.func @crop_and_pad(%a: tensor<3x3xf32>) -> tensor<4x2xf32> {
  %0 = "ttir.pad"(%a) <{padding = array<i32: -1, 2, 0, -1>, value = 7.0 : f32}> : (tensor<3x3xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK: @crop_into_the_padding
// CHECK: array<i32: 0, 2>
func.func @crop_into_the_padding(%a: tensor<3xf32>) -> tensor<2xf32> {
  %0 = "ttir.pad"(%a) <{padding = array<i32: -5, 4>, value = 7.0 : f32}> : (tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK: @reverse_two_dims
// CHECK: dense<[3, 2, 1, 0]>
// CHECK: ttir.embedding
func.func @reverse_two_dims(%a: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %0 = "ttir.reverse"(%a) <{dimensions = array<i64: 2, 0>}> : (tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  return %0 : tensor<2x3x2xi32>
}

// CHECK: @count_down_rows
// CHECK: -> tensor<3xf32>
// CHECK: ttir.broadcast
func.func @count_down_rows() -> tensor<3x2xf32> {
  %0 = "ttir.arange"() <{start = 5 : si64, end = -1 : si64, step = -2 : si64, arange_dimension = 0 : i64}> : () -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK: @dimension_size
// CHECK: fill_value = 5
func.func @dimension_size(%a: tensor<2x5xf32>) -> tensor<1xi64> {
  %0 = "ttir.get_dimension_size"(%a) <{dimension = 1 : i32}> : (tensor<2x5xf32>) -> tensor<1xi64>
  return %0 : tensor<1xi64>
}

// CHECK: @max_padded
// CHECK-NOT: pool2d
func.func @max_padded() -> tensor<1x4x4x1xf32> {
  %0 = "ttir.full"() <{shape = array<i32: 1, 3, 3, 1>, fill_value = -2.0 : f32}> : () -> tensor<1x3x3x1xf32>
  %1 = "ttir.max_pool2d"(%0) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 1 : i32, ceil_mode = false}> : (tensor<1x3x3x1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}

// CHECK: @avg_unpadded
// CHECK-NOT: pool2d
func.func @avg_unpadded() -> tensor<1x2x2x1xf32> {
  %0 = "ttir.full"() <{shape = array<i32: 1, 3, 3, 1>, fill_value = -2.0 : f32}> : () -> tensor<1x3x3x1xf32>
  %1 = "ttir.avg_pool2d"(%0) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false}> : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %1 : tensor<1x2x2x1xf32>
}

// CHECK: @avg_padded
// CHECK: pool2d
func.func @avg_padded() -> tensor<1x4x4x1xf32> {
  %0 = "ttir.full"() <{shape = array<i32: 1, 3, 3, 1>, fill_value = -2.0 : f32}> : () -> tensor<1x3x3x1xf32>
  %1 = "ttir.avg_pool2d"(%0) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 1 : i32, ceil_mode = false}> : (tensor<1x3x3x1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}

// CHECK: @avg_padded_uncounted
// CHECK-NOT: pool2d
func.func @avg_padded_uncounted() -> tensor<1x4x4x1xf32> {
  %0 = "ttir.full"() <{shape = array<i32: 1, 3, 3, 1>, fill_value = -2.0 : f32}> : () -> tensor<1x3x3x1xf32>
  %1 = "ttir.avg_pool2d"(%0) <{kernel = 2 : i32, stride = 1 : i32, dilation = 1 : i32, padding = 1 : i32, ceil_mode = false, count_include_pad = false}> : (tensor<1x3x3x1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}

// CHECK: @channels_first
// CHECK: channel_dim = 3
// CHECK: -> tensor<1x2x3x5xf32>
func.func @channels_first(%a: tensor<1x2x3x4xf32>, %b: tensor<5x2x2x2xf32>, %c: tensor<1x5x1x1xf32>) -> tensor<1x5x2x3xf32> {
  %0 = "ttir.conv2d"(%a, %b, %c) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, channel_dim = 1 : i64, height_dim = 2 : i64, width_dim = 3 : i64}> : (tensor<1x2x3x4xf32>, tensor<5x2x2x2xf32>, tensor<1x5x1x1xf32>) -> tensor<1x5x2x3xf32>
  return %0 : tensor<1x5x2x3xf32>
}

// CHECK: @batch_last
// CHECK: batch_dim = 0
// CHECK: -> tensor<3x3x5xf32>
func.func @batch_last(%a: tensor<2x4x3xf32>, %b: tensor<5x2x2xf32>) -> tensor<5x3x3xf32> {
  %0 = "ttir.conv1d"(%a, %b) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32, channel_dim = 0 : i64, batch_dim = 2 : i64}> : (tensor<2x4x3xf32>, tensor<5x2x2xf32>) -> tensor<5x3x3xf32>
  return %0 : tensor<5x3x3xf32>
}

// CHECK: @features_first
// CHECK: dimension = 1
// CHECK: (tensor<3x2x4x1xf32>, tensor<1x2x1x1xf32>
func.func @features_first(%a: tensor<2x3x4xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<2xf32>) -> (tensor<2x3x4xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0, %1, %2 = "ttir.batch_norm_training"(%a, %b, %c, %d, %e) <{dimension = 0 : i32, epsilon = 0.001 : f32, momentum = 0.1 : f32}> : (tensor<2x3x4xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3x4xf32>, tensor<2xf32>, tensor<2xf32>)
  return %0, %1, %2 : tensor<2x3x4xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK: @volumes
// CHECK: dimension = 1
// CHECK: (tensor<1x3x4x4xf32>
func.func @volumes(%a: tensor<1x2x2x4x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) -> tensor<1x2x2x4x3xf32> {
  %0 = "ttir.batch_norm_inference"(%a, %b, %c, %d, %e) <{dimension = 4 : i32, epsilon = 0.001 : f32}> : (tensor<1x2x2x4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<1x2x2x4x3xf32>
  return %0 : tensor<1x2x2x4x3xf32>
}

// CHECK: @quantize
// CHECK: dense<[1, -3]>
// CHECK: ttir.quantize_unrolled
// CHECK: axis = 1
func.func @quantize(%a: tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>> {
  %0 = "ttir.quantize"(%a) : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
  return %0 : tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
}

// CHECK: @dequantize
// CHECK: ttir.dequantize_unrolled
func.func @dequantize(%a: tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2xf32> {
  %0 = "ttir.dequantize"(%a) : (tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK: @requantize
// CHECK: ttir.requantize_unrolled
// CHECK: axis = 1
func.func @requantize(%a: tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>> {
  %0 = "ttir.requantize"(%a) : (tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
  return %0 : tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
}

// CHECK: @two_axes_stay
// CHECK: "ttir.requantize"
func.func @two_axes_stay(%a: tensor<2x2x!quant.uniform<i8:f32:0,{0.1,0.2}>>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>> {
  %0 = "ttir.requantize"(%a) : (tensor<2x2x!quant.uniform<i8:f32:0,{0.1,0.2}>>) -> tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
  return %0 : tensor<2x2x!quant.uniform<i8:f32:1,{0.02:1,0.05:-3}>>
}

// CHECK: @training_at_rank_3
// CHECK: -> (tensor<1x2x3x4xf32>, tensor<1x2x3x32xf32>)
func.func @training_at_rank_3(%a: tensor<2x3x4xf32>, %b: tensor<2x3x4xf32>, %c: tensor<2x3x4xf32>, %d: tensor<3x3xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x32xf32>) {
  %0, %1 = "ttir.sdpa_fw"(%a, %b, %c, %d) <{mask_type = #ttcore.attention_mask_type<arbitrary>, return_intermediates = true}> : (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3x3xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x32xf32>)
  return %0, %1 : tensor<2x3x4xf32>, tensor<2x3x32xf32>
}

// -----
// RUN: --ttir-to-ttir-decomposition="config=cpu-fallback"

// CHECK: @fused_heads
// CHECK-NOT: split_heads
func.func @fused_heads(%a: tensor<1x3x12xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x2x3xf32>, tensor<1x2x3x2xf32>) {
  %0, %1, %2 = "ttir.split_query_key_value_and_split_heads"(%a) <{num_heads = 2 : ui32, transpose_key = true}> : (tensor<1x3x12xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x2x3xf32>, tensor<1x2x3x2xf32>)
  return %0, %1, %2 : tensor<1x2x3x2xf32>, tensor<1x2x2x3xf32>, tensor<1x2x3x2xf32>
}

// CHECK: @separate_keys
// CHECK-NOT: split_heads
func.func @separate_keys(%a: tensor<1x3x4xf32>, %b: tensor<1x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>) {
  %0, %1, %2 = "ttir.split_query_key_value_and_split_heads"(%a, %b) <{num_heads = 2 : ui32, num_kv_heads = 1 : ui32, transpose_key = false}> : (tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>)
  return %0, %1, %2 : tensor<1x2x3x2xf32>, tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>
}

// CHECK: @reverse_stays
// CHECK: ttir.reverse
func.func @reverse_stays(%a: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "ttir.reverse"(%a) <{dimensions = array<i64: 0>}> : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----
// RUN: --ttir-to-ttir-decomposition
// With a batch, with nothing to contract, and of integers whose product needs the wider type.
// CHECK: @outer_products
// CHECK-NOT: ttir.matmul
// CHECK: ttir.multiply
// CHECK-NOT: ttir.matmul
// CHECK: ttir.multiply
// CHECK-NOT: ttir.matmul
// CHECK: (tensor<3x1xi32>, tensor<1x3xi32>) -> tensor<3x3xi32>
// CHECK: return
func.func @outer_products(%x: tensor<1x2x3xf32>, %y: tensor<4x2x1xf32>, %v: tensor<3xbf16>, %n: tensor<3xi8>) -> (tensor<2x3x4xf32>, tensor<3x3xf32>, tensor<3x3xi32>) {
  %0 = "ttir.dot_general"(%x, %y) <{batch_dims_lhs = array<i64: 1>, batch_dims_rhs = array<i64: 1>, contract_dims_lhs = array<i64: 0>, contract_dims_rhs = array<i64: 2>}> : (tensor<1x2x3xf32>, tensor<4x2x1xf32>) -> tensor<2x3x4xf32>
  %1 = "ttir.dot_general"(%v, %v) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xbf16>, tensor<3xbf16>) -> tensor<3x3xf32>
  %2 = "ttir.dot_general"(%n, %n) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xi8>, tensor<3xi8>) -> tensor<3x3xi32>
  return %0, %1, %2 : tensor<2x3x4xf32>, tensor<3x3xf32>, tensor<3x3xi32>
}

// CHECK: @optimizer_step
// CHECK: ttir.adamw
// CHECK: -> (tensor<6x1x2x2xf32>, tensor<6x1x2x2xf32>, tensor<6x1x2x2xf32>)
func.func @optimizer_step(%p: tensor<2x3x1x2x2xf32>, %g: tensor<2x3x1x2x2xf32>) -> tensor<2x3x1x2x2xf32> {
  %v = "ttir.abs"(%g) : (tensor<2x3x1x2x2xf32>) -> tensor<2x3x1x2x2xf32>
  %0:3 = "ttir.adamw"(%p, %g, %g, %v) <{lr = 0.5 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow = 0.25 : f32, beta2_pow = 0.5 : f32, epsilon = 0.125 : f32, weight_decay = 0.25 : f32}> : (tensor<2x3x1x2x2xf32>, tensor<2x3x1x2x2xf32>, tensor<2x3x1x2x2xf32>, tensor<2x3x1x2x2xf32>) -> (tensor<2x3x1x2x2xf32>, tensor<2x3x1x2x2xf32>, tensor<2x3x1x2x2xf32>)
  return %0#0 : tensor<2x3x1x2x2xf32>
}

// CHECK: @outer_products_of_mixed_types
// CHECK: ttir.multiply
// CHECK: ttir.matmul
func.func @outer_products_of_mixed_types(%x: tensor<3xf32>, %n: tensor<3xui8>) -> (tensor<3x3xf32>, tensor<3x3xi1>) {
  %0 = "ttir.dot_general"(%x, %n) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xf32>, tensor<3xui8>) -> tensor<3x3xf32>
  %1 = "ttir.dot_general"(%n, %n) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xui8>, tensor<3xui8>) -> tensor<3x3xi1>
  return %0, %1 : tensor<3x3xf32>, tensor<3x3xi1>
}
