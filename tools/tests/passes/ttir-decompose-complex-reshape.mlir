// RUN: --ttir-decompose-complex-reshape
// CHECK: @removes_a_one
// CHECK: ttir.permute"(%arg0)
// CHECK: ttir.reshape
func.func @removes_a_one(%x: tensor<2x3x1xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32]}> : (tensor<2x3x1xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK: @adds_a_one
// CHECK: -> tensor<2x1x3xf32>
// CHECK: ttir.permute
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @adds_a_one(%x: tensor<2x3xf32>) -> tensor<2x3x1xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32, 1 : i32]}> : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
  return %0 : tensor<2x3x1xf32>
}

// CHECK: @removes_two_ones
// CHECK: -> tensor<6x1xf32>
// CHECK: ttir.permute
// CHECK: ttir.reshape
func.func @removes_two_ones(%x: tensor<2x3x1x1xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [2 : i32, 3 : i32]}> : (tensor<2x3x1x1xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK: @also_merges
// CHECK: -> tensor<6x1xf32>
// CHECK: ttir.permute
// CHECK-NOT: ttir.permute
// CHECK-NOT: ttir.reshape
// CHECK: return
func.func @also_merges(%x: tensor<2x3x1xf32>) -> tensor<1x6xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [1 : i32, 6 : i32]}> : (tensor<2x3x1xf32>) -> tensor<1x6xf32>
  return %0 : tensor<1x6xf32>
}

// CHECK: @keeps_its_one
// CHECK-NOT: ttir.permute
// CHECK: return
func.func @keeps_its_one(%x: tensor<3x1xf32>) -> tensor<1x3x1xf32> {
  %0 = "ttir.reshape"(%x) <{shape = [1 : i32, 3 : i32, 1 : i32]}> : (tensor<3x1xf32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}
