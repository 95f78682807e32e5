// RUN: --ttir-implicit-broadcast-fold

// CHECK-NOT: ttir.broadcast
// CHECK: "ttir.subtract"(%arg0, %arg1)
// CHECK-NOT: ttir.broadcast
func.func @absorbed(%x: tensor<1x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x3xf32>) -> tensor<2x3xf32>
  %b = "ttir.subtract"(%a, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// -----

// CHECK: "ttir.gt"(%arg0, %arg1)
// CHECK: (tensor<1x3xi1>) -> tensor<2x3xi1>
func.func @moved_behind(%x: tensor<1x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xi1> {
  %a = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x3xf32>) -> tensor<2x3xf32>
  %b = "ttir.gt"(%a, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %b : tensor<2x3xi1>
}

// -----

// CHECK: ttir.broadcast
// CHECK: ttir.add
func.func @a_broadcast_that_converts_stays(%x: tensor<1x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x3xf32>) -> tensor<2x3xi32>
  %b = "ttir.add"(%y, %a) : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}
