// RUN: --ttir-erase-inverse-ops
// CHECK: @broadcasting_operands
// CHECK-NOT: ttir.permute
// CHECK: ttir.reshape"(%arg1)
// CHECK-NOT: ttir.permute
// CHECK: return
func.func @broadcasting_operands(%x: tensor<2x3x4xf32>, %y: tensor<2xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.full"() <{fill_value = 0.5 : f32, shape = array<i32: 3, 4, 2>}> : () -> tensor<3x4x2xf32>
  %2 = "ttir.subtract"(%0, %y) : (tensor<3x4x2xf32>, tensor<2xf32>) -> tensor<3x4x2xf32>
  %3 = "ttir.maximum"(%2, %1) : (tensor<3x4x2xf32>, tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %4 = "ttir.permute"(%3) <{permutation = array<i64: 2, 0, 1>}> : (tensor<3x4x2xf32>) -> tensor<2x3x4xf32>
  return %4 : tensor<2x3x4xf32>
}

// CHECK: @shared_values
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @shared_values(%x: tensor<6x4xf32>, %y: tensor<4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  %1 = "ttir.rms_norm"(%0, %y) <{normalized_shape = array<i64: 4>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<2x3x4xf32>, tensor<4xf32>) -> tensor<2x3x4xf32>
  %2 = "ttir.softmax"(%1) <{dimension = -1 : si32}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %3 = "ttir.add"(%0, %2) : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %4 = "ttir.reshape"(%3) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %5 = "ttir.reshape"(%1) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  return %4, %5 : tensor<6x4xf32>, tensor<6x4xf32>
}

// CHECK: @slice_concat_and_sum
// CHECK: step = [1 : i32, 1 : i32, 2 : i32]
// CHECK: dim = 2
// CHECK: dim_arg = [1 : i32]
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @slice_concat_and_sum(%x: tensor<2x3x4xf32>) -> tensor<2x6xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 1, 0>}> : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [1 : i32, 0 : i32, 0 : i32], ends = [4 : i32, 3 : i32, 2 : i32], step = [2 : i32, 1 : i32, 1 : i32]}> : (tensor<4x3x2xf32>) -> tensor<2x3x2xf32>
  %2 = "ttir.concat"(%1, %0) <{dim = -3 : si32}> : (tensor<2x3x2xf32>, tensor<4x3x2xf32>) -> tensor<6x3x2xf32>
  %3 = "ttir.sum"(%2) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<6x3x2xf32>) -> tensor<6x2xf32>
  %4 = "ttir.permute"(%3) <{permutation = array<i64: 1, 0>}> : (tensor<6x2xf32>) -> tensor<2x6xf32>
  return %4 : tensor<2x6xf32>
}

// CHECK: @explicit_broadcast
// CHECK: broadcast_dimensions = array<i64: 6, 1>
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @explicit_broadcast(%x: tensor<6x4xf32>, %y: tensor<1x1x4xf32>) -> tensor<6x4xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  %1 = "ttir.broadcast"(%y) <{broadcast_dimensions = array<i64: 2, 3, 1>}> : (tensor<1x1x4xf32>) -> tensor<2x3x4xf32>
  %2 = "ttir.multiply"(%0, %1) : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %3 = "ttir.reshape"(%2) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  return %3 : tensor<6x4xf32>
}

// CHECK: @permutes_around_a_reshape
// CHECK-NOT: ttir.permute
// CHECK: ttir.reshape
// CHECK-NOT: ttir.permute
// CHECK: return
func.func @permutes_around_a_reshape(%x: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 0, 1>}> : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [4 : i32, 6 : i32]}> : (tensor<4x2x3xf32>) -> tensor<4x6xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
  return %2 : tensor<6x4xf32>
}

// CHECK: @permutes_that_do_not_cancel
// CHECK: ttir.permute
// CHECK: ttir.reshape
// CHECK: ttir.permute
func.func @permutes_that_do_not_cancel(%x: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 1, 0>}> : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  %1 = "ttir.reshape"(%0) <{shape = [4 : i32, 6 : i32]}> : (tensor<4x3x2xf32>) -> tensor<4x6xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
  return %2 : tensor<6x4xf32>
}

// CHECK: @settles_beside_a_constant
// CHECK: ttir.permute
// CHECK: ttir.reshape
// CHECK: ttir.subtract
// CHECK: ttir.concat
// CHECK: ttir.reshape
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @settles_beside_a_constant(%x: tensor<2x3x4xf32>) -> (tensor<4x2x6xf32>, tensor<1x4x2x6xf32>) {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1>}> : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  %1 = "ttir.full"() <{fill_value = 0.5 : f32, shape = array<i32: 1, 4, 3>}> : () -> tensor<1x4x3xf32>
  %2 = "ttir.subtract"(%0, %1) : (tensor<2x4x3xf32>, tensor<1x4x3xf32>) -> tensor<2x4x3xf32>
  %3 = "ttir.concat"(%2, %0) <{dim = 0 : si32}> : (tensor<2x4x3xf32>, tensor<2x4x3xf32>) -> tensor<4x4x3xf32>
  %4 = "ttir.reshape"(%3) <{shape = [4 : i32, 2 : i32, 6 : i32]}> : (tensor<4x4x3xf32>) -> tensor<4x2x6xf32>
  %5 = "ttir.reshape"(%4) <{shape = [1 : i32, 4 : i32, 2 : i32, 6 : i32]}> : (tensor<4x2x6xf32>) -> tensor<1x4x2x6xf32>
  return %4, %5 : tensor<4x2x6xf32>, tensor<1x4x2x6xf32>
}

// CHECK: @no_gain
// CHECK: ttir.add"(%arg0, %arg1)
// CHECK: ttir.permute
func.func @no_gain(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.add"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK: @merged_softmax_dimension
// CHECK: ttir.reshape
// CHECK: ttir.softmax
// CHECK: ttir.reshape
func.func @merged_softmax_dimension(%x: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  %1 = "ttir.softmax"(%0) <{dimension = 1 : si32}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = "ttir.reshape"(%1) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  return %2 : tensor<6x4xf32>
}

// CHECK: @argmax_counts_in_order
// CHECK: ttir.permute
// CHECK: ttir.argmax
func.func @argmax_counts_in_order(%x: tensor<2x3x4xf32>) -> tensor<2x1x1xi32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1>}> : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  %1 = "ttir.argmax"(%0) <{dim_arg = [1 : i32, 2 : i32], keep_dim = true}> : (tensor<2x4x3xf32>) -> tensor<2x1x1xi32>
  return %1 : tensor<2x1x1xi32>
}

// CHECK: @read_before_a_write
// CHECK: ttir.permute
// CHECK: ttir.fill_cache
// CHECK: ttir.exp
// CHECK: ttir.permute
func.func @read_before_a_write(%x: tensor<1x2x3x4xf32>, %y: tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 1, 3, 2>}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x4x3xf32>
  "ttir.fill_cache"(%x, %y) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> ()
  %1 = "ttir.exp"(%0) : (tensor<1x2x4x3xf32>) -> tensor<1x2x4x3xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 1, 3, 2>}> : (tensor<1x2x4x3xf32>) -> tensor<1x2x3x4xf32>
  return %2 : tensor<1x2x3x4xf32>
}

// -----
// RUN: --ttir-erase-inverse-ops="enable-commute-downwards=false"
// CHECK: @up_to_the_arguments
// CHECK: ttir.permute"(%arg0)
// CHECK: ttir.permute"(%arg1)
// CHECK: ttir.add
// CHECK: ttir.exp
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @up_to_the_arguments(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.add"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "ttir.exp"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK: @another_user
// CHECK: ttir.exp"(%arg0)
// CHECK: ttir.permute
func.func @another_user(%x: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %0 = "ttir.exp"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1, %0 : tensor<3x2xf32>, tensor<2x3xf32>
}

// -----
// RUN: --ttir-erase-inverse-ops="enable-commute-upwards=false"
// CHECK: @down_to_the_result
// CHECK: ttir.exp"(%arg0)
// CHECK: dim_arg = [2 : i32]
// CHECK: ttir.reshape
func.func @down_to_the_result(%x: tensor<2x3x4xf32>) -> tensor<6xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "ttir.exp"(%0) : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %2 = "ttir.mean"(%1) <{dim_arg = [-1 : i32], keep_dim = false}> : (tensor<6x4xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK: @idle_permute
// CHECK-NOT: ttir.permute
// CHECK: ttir.exp"(%arg0)
func.func @idle_permute(%x: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1>}> : (tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
  %1 = "ttir.exp"(%0) : (tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
  return %1 : tensor<2x1x1xf32>
}

// CHECK: @unmoved_operand
// CHECK: ttir.permute
// CHECK: ttir.add
func.func @unmoved_operand(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.add"(%0, %y) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----
// RUN: --ttir-erase-inverse-ops="force=false"
// CHECK: @not_flattened
// CHECK: ttir.permute
// CHECK: ttir.exp
// CHECK: ttir.permute
func.func @not_flattened(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.exp"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK: @flattened
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @flattened(%x: tensor<1x1x9x2xf32>) -> tensor<1x1x4x2xf32> {
  %0 = "ttir.max_pool2d"(%x) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 1 : i32, flattened_compat_info = #ttir<flattened_compat batch_size = 1, input_height = 3, input_width = 3>}> : (tensor<1x1x9x2xf32>) -> tensor<1x1x4x2xf32>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 2 : i32, 2 : i32]}> : (tensor<1x1x4x2xf32>) -> tensor<1x2x2x2xf32>
  %2 = "ttir.exp"(%1) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %3 = "ttir.reshape"(%2) <{shape = [1 : i32, 1 : i32, 4 : i32, 2 : i32]}> : (tensor<1x2x2x2xf32>) -> tensor<1x1x4x2xf32>
  return %3 : tensor<1x1x4x2xf32>
}
