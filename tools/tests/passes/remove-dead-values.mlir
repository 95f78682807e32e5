// RUN: --remove-dead-values

!t = tensor<2xf32>
// CHECK-NOT: ttir.exp
// CHECK: call @pair(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK: func.func private @pair(%arg0: tensor<2xf32> {my.kept}) -> tensor<2xf32>
// CHECK-NOT: ttir.abs
func.func @main(%x: !t) -> !t {
  %0 = "ttir.exp"(%x) : (!t) -> !t
  %1:2 = call @pair(%0, %x) : (!t, !t) -> (!t, !t)
  return %1#1 : !t
}
func.func private @pair(%a: !t {my.dropped}, %b: !t {my.kept}) -> (!t, !t) {
  %0 = "ttir.abs"(%a) : (!t) -> !t
  %1 = "ttir.neg"(%b) : (!t) -> !t
  return %0, %1 : !t, !t
}
