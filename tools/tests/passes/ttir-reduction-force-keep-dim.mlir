// RUN: --ttir-reduction-force-keep-dim

// CHECK: @all_dims
// CHECK: keep_dim = true
// CHECK: (tensor<1x1xf32>) -> tensor<f32>
func.func @all_dims(%a: tensor<2x3xf32>) -> tensor<f32> {
  %0 = "ttir.sum"(%a) <{keep_dim = false}> : (tensor<2x3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK: @positions
// CHECK: keep_dim = true
// CHECK: (tensor<2x1xi32>) -> tensor<2xi32>
func.func @positions(%a: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = "ttir.argmax"(%a) <{dim_arg = [-1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK: @already_kept
// CHECK-NOT: ttir.reshape
func.func @already_kept(%a: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %0 = "ttir.max"(%a) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
