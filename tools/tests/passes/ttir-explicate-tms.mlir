// RUN: --ttir-explicate-tms

// CHECK: (tensor<i1>) -> tensor<1x1xi1>
// CHECK: (tensor<3xf32>) -> tensor<1x3xf32>
// CHECK: array<i64: 2, 3>
// CHECK: array<i64: 2, 1>
// CHECK: array<i64: 1, 3>
// CHECK: "ttir.where"(%2, %3, %4)
func.func @all_operands(%c: tensor<i1>, %x: tensor<3xf32>, %y: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %a = "ttir.where"(%c, %x, %y) : (tensor<i1>, tensor<3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

// -----

// CHECK-NOT: ttir.broadcast
// CHECK: ttir.add
func.func @equal_shapes(%x: tensor<3xf32>) -> tensor<3xf32> {
  %a = "ttir.add"(%x, %x) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %a : tensor<3xf32>
}
