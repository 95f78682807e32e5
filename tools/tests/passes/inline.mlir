// RUN: --inline

!t = tensor<2xf32>
// CHECK-NOT: call
// CHECK: %0 = "ttir.neg"(%arg0)
// CHECK: %1 = "ttir.exp"(%0)
// CHECK: return %1
// CHECK-NOT: func.func
func.func @nested(%x: !t) -> !t {
  %0 = call @outer(%x) : (!t) -> !t
  return %0 : !t
}
func.func private @outer(%x: !t) -> !t {
  %0 = call @inner(%x) : (!t) -> !t
  %1 = "ttir.exp"(%0) : (!t) -> !t
  return %1 : !t
}
func.func private @inner(%x: !t) -> !t {
  %0 = "ttir.neg"(%x) : (!t) -> !t
  return %0 : !t
}

// -----

// CHECK: call @endless
func.func @endless() {
  call @endless() : () -> ()
  return
}

// -----

!t = tensor<1x1x2x2xf32>
// CHECK: call @same
func.func @a_result_keeps_the_old_contents(%cache: !t, %x: !t) -> (!t, !t) {
  %old = call @same(%cache) : (!t) -> !t
  "ttir.fill_cache"(%cache, %x) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  return %old, %cache : !t, !t
}
func.func private @same(%x: !t) -> !t {
  return %x : !t
}
