// RUN: --ttir-decompose-composites

// CHECK: @softmax_does_not_overflow
// CHECK: ttir.max
// CHECK: ttir.exp
// CHECK: ttir.div
func.func @softmax_does_not_overflow() -> tensor<3xf32> {
  %0 = "ttir.constant"() <{value = dense<[200.0, 201.0, -5.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %1 = "ttir.softmax"(%0) <{dimension = -1 : si32}> : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK: @rms_norm_in_f32
// CHECK: ttir.rsqrt
// CHECK: tensor<2x1xf32>
func.func @rms_norm_in_f32(%a: tensor<2x4xf16>, %b: tensor<4xf16>) -> tensor<2x4xf16> {
  %0 = "ttir.rms_norm"(%a, %b) <{normalized_shape = array<i64: 4>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<2x4xf16>, tensor<4xf16>) -> tensor<2x4xf16>
  return %0 : tensor<2x4xf16>
}

// CHECK: @layer_norm_with_bias
// CHECK: dim_arg = [1 : i32, 2 : i32]
// CHECK: ttir.subtract
// CHECK: ttir.rsqrt
func.func @layer_norm_with_bias(%a: tensor<2x2x3xf32>, %b: tensor<2x3xbf16>) -> tensor<2x2x3xf32> {
  %0 = "ttir.layer_norm"(%a, %b) <{normalized_shape = array<i64: 2, 3>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<2x2x3xf32>, tensor<2x3xbf16>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK: @repeat_by_doubling
// CHECK: -> tensor<2x4xi32>
// CHECK: -> tensor<2x8xi32>
// CHECK: -> tensor<2x10xi32>
func.func @repeat_by_doubling(%a: tensor<2x2xi32>) -> tensor<2x10xi32> {
  %0 = "ttir.repeat"(%a) <{repeat_dimensions = array<i64: 1, 5>}> : (tensor<2x2xi32>) -> tensor<2x10xi32>
  return %0 : tensor<2x10xi32>
}

// CHECK: @grouped_causal_window
// CHECK-NOT: scaled_dot_product_attention
func.func @grouped_causal_window(%a: tensor<1x4x3x2xf32>, %b: tensor<1x2x5x2xf32>, %c: tensor<1x2x5x3xf32>) -> tensor<1x4x3x3xf32> {
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{sliding_window_size = 2 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> : (tensor<1x4x3x2xf32>, tensor<1x2x5x2xf32>, tensor<1x2x5x3xf32>) -> tensor<1x4x3x3xf32>
  return %0 : tensor<1x4x3x3xf32>
}

// CHECK: @centered_window_with_sink
// CHECK-NOT: scaled_dot_product_attention
func.func @centered_window_with_sink(%a: tensor<1x2x4x2xf32>, %b: tensor<1x2x4x2xf32>, %c: tensor<1x2x4x2xf32>, %d: tensor<4x4xf32>, %e: tensor<1x2x1x1xf32>) -> tensor<1x2x4x2xf32> {
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c, %d, %e) <{is_causal = false, scale = 0.3 : f32, sliding_window_size = 3 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>}> : (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>, tensor<4x4xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x4x2xf32>
  return %0 : tensor<1x2x4x2xf32>
}

// CHECK: @late_queries_see_no_key
// CHECK-NOT: scaled_dot_product_attention
func.func @late_queries_see_no_key(%a: tensor<1x1x4x2xf32>, %b: tensor<1x1x2x2xf32>, %c: tensor<1x1x2x2xf32>) -> tensor<1x1x4x2xf32> {
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{sliding_window_size = 1 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> : (tensor<1x1x4x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x4x2xf32>
  return %0 : tensor<1x1x4x2xf32>
}

// CHECK: @scores_are_not_rounded
// CHECK: (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
// CHECK: ttir.exp
func.func @scores_are_not_rounded(%a: tensor<1x1x2x2xbf16>, %b: tensor<1x1x2x2xbf16>, %c: tensor<1x1x2x2xbf16>) -> tensor<1x1x2x2xbf16> {
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> : (tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>) -> tensor<1x1x2x2xbf16>
  return %0 : tensor<1x1x2x2xbf16>
}

// CHECK: @boolean_mask_stays
// CHECK: scaled_dot_product_attention
func.func @boolean_mask_stays(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x2x2xf32>, %c: tensor<1x1x2x2xf32>, %d: tensor<2x2xi1>) -> tensor<1x1x2x2xf32> {
  %0 = "ttir.scaled_dot_product_attention"(%a, %b, %c, %d) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>}> : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<2x2xi1>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// CHECK: @dynamic_softmax_stays
// CHECK: ttir.softmax
func.func @dynamic_softmax_stays(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "ttir.softmax"(%a) <{dimension = 0 : si32}> : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
