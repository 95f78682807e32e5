// RUN: --symbol-dce

// CHECK: func.func @main
// CHECK-NOT: @cycle
// CHECK: func.func private @used
// CHECK: func.func private @named_by_an_attribute
func.func @main() {
  call @used() : () -> ()
  return
}
func.func private @cycle() {
  call @cycle() : () -> ()
  return
}
func.func private @used() attributes {my.helpers = [@named_by_an_attribute]} {
  return
}
func.func private @named_by_an_attribute()
