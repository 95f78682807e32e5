// RUN: --ttir-move-reshape-to-constant

// CHECK: dense<[1, 2, 3, 4]>
// CHECK: "ttir.subtract"(%0, %arg0)
// CHECK: ttir.reshape
func.func @constant_on_the_left(%x: tensor<4xi32>) -> tensor<2x2xi32> {
  %a = "ttir.constant"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %b = "ttir.reshape"(%x) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xi32>) -> tensor<2x2xi32>
  %c = "ttir.subtract"(%a, %b) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %c : tensor<2x2xi32>
}

// -----

// CHECK: ttir.reshape
// CHECK: ttir.add
func.func @a_constant_that_broadcasts_stays(%x: tensor<4xi32>) -> tensor<2x2xi32> {
  %a = "ttir.constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "ttir.reshape"(%x) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xi32>) -> tensor<2x2xi32>
  %c = "ttir.add"(%b, %a) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %c : tensor<2x2xi32>
}
