// RUN: --ttir-cpu-boolean-narrowing

// CHECK: @cast_where_needed
// CHECK: ttir.lt
// CHECK: -> tensor<4xi1>
// CHECK: ttir.typecast
// CHECK: (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
// CHECK: -> tensor<2x2xi1>
// CHECK: ttir.typecast
// CHECK: (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>)
func.func @cast_where_needed(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<2x2xf32>, tensor<4xf32>) {
  %0 = "ttir.lt"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.logical_or"(%0, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.reshape"(%1) <{shape = [2 : i32, 2 : i32]}> : (tensor<4xf32>) -> tensor<2x2xf32>
  %3 = "ttir.where"(%1, %0, %y) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2, %3 : tensor<2x2xf32>, tensor<4xf32>
}

// CHECK: @flags_joined_with_data
// CHECK: -> tensor<2xi1>
// CHECK: (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
func.func @flags_joined_with_data(%x: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "ttir.isfinite"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "ttir.concat"(%0, %x) <{dim = 0 : si32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
