// RUN: --ttir-propagate-weight-dtype
// CHECK: @joined_weights
// CHECK: ttir.matmul
// CHECK: weight_dtype = "bfp_bf8"
func.func @joined_weights(%x: tensor<2x3xf32>, %y: tensor<2x3xf32> {ttcore.weight_dtype = "bfp_bf8"}, %z: tensor<3x2xf32> {ttcore.weight_dtype = "bfp_bf8"}) -> tensor<2x4xf32> {
  %0 = "ttir.permute"(%y) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.concat"(%0, %z) <{dim = 1 : si32}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %2 = "ttir.matmul"(%x, %1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK: @weights_that_disagree
// CHECK: ttir.matmul
// CHECK: weight_dtype = "bfp_bf8"
// CHECK: return
func.func @weights_that_disagree(%x: tensor<2x3xf32>, %y: tensor<2x3xf32> {ttcore.weight_dtype = "bfp_bf8"}, %z: tensor<3x2xf32> {ttcore.weight_dtype = "bfp_bf4"}) -> tensor<2x4xf32> {
  %0 = "ttir.permute"(%y) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.concat"(%0, %z) <{dim = 1 : si32}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %2 = "ttir.matmul"(%x, %1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK: @not_a_weight
// CHECK: ttir.linear
// CHECK-NOT: weight_dtype
// CHECK: return
func.func @not_a_weight(%x: tensor<2x2xf32> {ttcore.weight_dtype = "bfp_bf8"}) -> tensor<2x2xf32> {
  %0 = "ttir.exp"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "ttir.linear"(%x, %0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK: @a_part_without_a_dtype
// CHECK: ttir.matmul
// CHECK-NOT: weight_dtype
// CHECK: return
func.func @a_part_without_a_dtype(%x: tensor<2x3xf32>, %y: tensor<3x2xf32>, %z: tensor<3x2xf32> {ttcore.weight_dtype = "bfp_bf4"}) -> tensor<2x4xf32> {
  %0 = "ttir.concat"(%y, %z) <{dim = 1 : si32}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %1 = "ttir.matmul"(%x, %0) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
