// RUN: --ttir-fold-constant-reshape-broadcast

// CHECK: dense<1.500000e+00> : tensor<2x3xf32>
// CHECK: "ttir.multiply"(%arg0, %0)
func.func @chain(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = "ttir.constant"() <{value = dense<1.5> : tensor<f32>}> : () -> tensor<f32>
  %b = "ttir.reshape"(%a) <{shape = [1 : i32, 1 : i32]}> : (tensor<f32>) -> tensor<1x1xf32>
  %c = "ttir.broadcast"(%b) <{broadcast_dimensions = array<i64: 2, 3>}> : (tensor<1x1xf32>) -> tensor<2x3xf32>
  %d = "ttir.multiply"(%x, %c) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %d : tensor<2x3xf32>
}

// -----

// CHECK: dense<[[1, 2], [3, 4]]>
// CHECK-NOT: ttir.reshape
func.func @list(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "ttir.constant"() <{value = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %b = "ttir.reshape"(%a) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xi32>) -> tensor<2x2xi32>
  %c = "ttir.add"(%x, %b) : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<2x2xf32>
  return %c : tensor<2x2xf32>
}
