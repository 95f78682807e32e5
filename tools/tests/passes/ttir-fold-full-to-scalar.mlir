// RUN: --ttir-fold-full-to-scalar

// CHECK: shape = array<i32: 1, 1>
// CHECK: "ttir.div"(%0, %arg0)
// CHECK: (tensor<1x3xf32>) -> tensor<2x3xf32>
func.func @shrinks(%x: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %a = "ttir.full"() <{shape = array<i32: 2, 3>, fill_value = 2.0 : f32}> : () -> tensor<2x3xf32>
  %b = "ttir.div"(%a, %x) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// -----

// CHECK: shape = array<i32: 2, 2>
// CHECK-NOT: ttir.ones
func.func @another_user_needs_the_shape(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %a = "ttir.ones"() <{shape = array<i32: 2, 2>}> : () -> tensor<2x2xf32>
  %b = "ttir.add"(%x, %a) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = "ttir.matmul"(%b, %a) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %c : tensor<2x2xf32>
}
