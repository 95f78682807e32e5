// RUN: --ttir-consolidate-static-cache-updates
// CHANGES-VALUES
// CHECK: @in_step
// CHECK: (%arg2, %arg3, %arg1)
// CHECK-NOT: %arg0
// CHECK: return
func.func @in_step(%x: tensor<1xi32>, %y: tensor<1xi32>, %z: tensor<1x2x3x4xf32>, %w: tensor<1x2x1x4xf32>) -> (tensor<1xi32>, tensor<1xi32>) {
  %0 = "ttir.full"() <{fill_value = 1 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
  "ttir.update_cache"(%z, %w, %x) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x4xf32>, tensor<1xi32>) -> ()
  "ttir.update_cache"(%z, %w, %y) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x4xf32>, tensor<1xi32>) -> ()
  %1 = "ttir.add"(%x, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %2 = "ttir.add"(%y, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %1, %2 : tensor<1xi32>, tensor<1xi32>
}

// -----
// RUN: --ttir-consolidate-static-cache-updates
// CHECK: @other_steps
// CHECK: ttir.add"(%arg0
func.func @other_steps(%x: tensor<1xi32>, %y: tensor<1xi32>, %z: tensor<1x2x3x4xf32>, %w: tensor<1x2x1x4xf32>) -> (tensor<1xi32>, tensor<1xi32>) {
  %0 = "ttir.full"() <{fill_value = 1 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
  %1 = "ttir.full"() <{fill_value = 2 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
  "ttir.update_cache"(%z, %w, %x) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x4xf32>, tensor<1xi32>) -> ()
  "ttir.update_cache"(%z, %w, %y) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x4xf32>, tensor<1xi32>) -> ()
  %2 = "ttir.add"(%x, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %3 = "ttir.add"(%y, %1) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %2, %3 : tensor<1xi32>, tensor<1xi32>
}

// CHECK: @not_a_position
// CHECK: ttir.add"(%arg0
func.func @not_a_position(%x: tensor<1xi32>, %y: tensor<1xi32>, %z: tensor<1x2x3x4xf32>, %w: tensor<1x2x1x4xf32>) -> (tensor<1xi32>, tensor<1xi32>) {
  %0 = "ttir.full"() <{fill_value = 1 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
  "ttir.update_cache"(%z, %w, %y) <{batch_offset = 0 : i32}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x4xf32>, tensor<1xi32>) -> ()
  %1 = "ttir.add"(%x, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %2 = "ttir.add"(%y, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %1, %2 : tensor<1xi32>, tensor<1xi32>
}
