// RUN: --ttir-decompose-complex-permute
// CHECK: @three_steps
// CHECK: 1, 0, 2>}> {decomposed}
// CHECK: 0, 2, 1>}> {decomposed}
// CHECK: 1, 0, 2>}> {decomposed}
func.func @three_steps(%x: tensor<2x3x4xf32>) -> tensor<4x3x2xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 1, 0>}> : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  return %0 : tensor<4x3x2xf32>
}

// CHECK: @swap_first
// CHECK: 0, 2, 1>
// CHECK: 1, 0, 2>
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @swap_first(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 2, 0, 1>}> : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK: @swap_last
// CHECK: 1, 0, 2>
// CHECK: 0, 2, 1>
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @swap_last(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  return %0 : tensor<3x4x2xf32>
}

// CHECK: @only_a_swap
// CHECK-NOT: decomposed
// CHECK: return
func.func @only_a_swap(%x: tensor<2x3x4xf32>) -> tensor<2x4x3xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0, 2, 1>}> : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK: @last_stays
// CHECK-NOT: decomposed
// CHECK: return
func.func @last_stays(%x: tensor<2x3x4xf32>) -> tensor<3x2x4xf32> {
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 0, 2>}> : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  return %0 : tensor<3x2x4xf32>
}
