// RUN: --ttir-predicate-type-alignment

// CHECK: @flags_follow_their_data
// CHECK: (tensor<4xi1>) -> tensor<4xf32>
// CHECK-NOT: i1
// CHECK: ttir.reshape
// CHECK: (tensor<2x2xf32>) -> tensor<2x2xi1>
func.func @flags_follow_their_data(%x: tensor<4xf32>, %y: tensor<4xf32>, %mask: tensor<4xi1>) -> (tensor<4xf32>, tensor<2x2xi1>) {
  %0 = "ttir.lt"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %1 = "ttir.logical_and"(%0, %mask) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %2 = "ttir.where"(%1, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "ttir.reshape"(%0) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xi1>) -> tensor<2x2xi1>
  return %2, %3 : tensor<4xf32>, tensor<2x2xi1>
}

// CHECK: @integers_are_not_rounded
// CHECK: (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
// CHECK: ttir.typecast
func.func @integers_are_not_rounded(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xbf16> {
  %0 = "ttir.eq"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

// CHECK: @mixed_data_stays
// CHECK-NOT: ttir.typecast
func.func @mixed_data_stays(%a: tensor<4xi32>, %b: tensor<4xbf16>) -> tensor<4xi1> {
  %0 = "ttir.gt"(%a, %b) : (tensor<4xi32>, tensor<4xbf16>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK: @fractional_condition_stays
// CHECK-NOT: ttir.typecast
func.func @fractional_condition_stays(%a: tensor<4xf32>, %b: tensor<4xi32>, %c: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.where"(%a, %b, %c) : (tensor<4xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK: @mask_in_arithmetic
// CHECK: ttir.typecast
// CHECK: (tensor<4xf32>, tensor<4xf32>)
func.func @mask_in_arithmetic(%a: tensor<4xi1>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.multiply"(%a, %b) : (tensor<4xi1>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
