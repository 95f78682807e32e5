// RUN: --cse

// CHECK: %0 = "ttir.exp"(%arg0)
// CHECK-NOT: ttir.exp
// CHECK-NOT: ttir.neg
// CHECK: "ttir.add"(%0, %0)
func.func @merges_and_erases(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "ttir.exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "ttir.exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %dead = "ttir.neg"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

// -----

!t = tensor<1x1x2x2xf32>
// CHECK: ttir.neg
// CHECK: call @fill
// CHECK: ttir.neg
// CHECK-NOT: ttir.neg
func.func @a_callee_writes_between_the_reads(%cache: !t, %x: !t) -> (!t, !t, !t) {
  %0 = "ttir.neg"(%cache) : (!t) -> !t
  call @fill(%cache, %x) : (!t, !t) -> ()
  %1 = "ttir.neg"(%cache) : (!t) -> !t
  %2 = "ttir.neg"(%cache) : (!t) -> !t
  return %0, %1, %2 : !t, !t, !t
}
func.func private @fill(%cache: !t, %x: !t) {
  "ttir.fill_cache"(%cache, %x) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  return
}

// -----

!t = tensor<1x1x2x2xf32>
// CHECK: ttir.zeros
// CHECK: ttir.zeros
func.func @one_of_two_equal_results_is_written(%x: !t) -> (!t, !t) {
  %0 = "ttir.zeros"() <{shape = array<i32: 1, 1, 2, 2>}> : () -> !t
  %1 = "ttir.zeros"() <{shape = array<i32: 1, 1, 2, 2>}> : () -> !t
  "ttir.fill_cache"(%1, %x) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  return %0, %1 : !t, !t
}
