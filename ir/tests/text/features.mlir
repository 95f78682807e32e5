// One of each construct. The files beside this one are what mlir-opt 22 prints for it.
#swap = affine_map<(i,j)[n]->(j+n*2,i floordiv 4)>
!row = tensor<2x?xf32, #my.layout<1, "a>b">>
#file = loc("net.py":1:2)
module @"my net" attributes {my.version = 1} {
  func.func private @declared(i32 {my.flag}, f32) -> (i32 {my.name = "out"})
  func.func private @higher() -> ((i32) -> i32)
  func.func @main(%row: !row {my.flag} loc("row"), %n: i32 loc(#named)) -> (i32, i32) attributes {z = #swap, no_inline} {
    %scale = "my.scale"() <{b = 0.1 : bf16, a = 1.0e-5 : f32}> {"odd key", at = loc("x"("y"))} : () -> f32 loc(#file)
    %pair:2, %third = "my.split"(%row) : (!row) -> (i32, !my<thing<1>>, tuple<>) loc(#named)
    "my.branch"(%pair#0)[^left, ^exit] ({
    ^entry(%x: i32):
      %early = func.call @declared(%x, %late) {my.flag} : (i32, f32) -> i32
      %late = "my.late"() : () -> f32 loc(fused<"why">["a":1:2 to :5, "b":1:2 to 3:4, unknown])
    }, {}, {^empty:}) : (i32) -> () loc(unknown)
  ^left(%y: i32 loc("y"), %z: memref<2x2xf32, affine_map<(a, b) -> (b, a)>, 1>):
    "my.branch"()[^exit, ^exit] : () -> ()
  ^exit:
    %0 = call @declared(%n, %scale) : (i32, f32) -> i32 loc(callsite("callee" at #file))
    return {my.flag} %0, %n : i32, i32
  ^unreached:
    "my.stop"() : () -> ()
  }
  module {}
  func.func @data(%unused: vector<2x[4]xi8>) {
    %0 = "my.data"() {used = dense_resource<weights> : tensor<2xi8>, rows = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> (() -> ())
    return
  }
}
#named = loc("add.5"(#file))
{-# dialect_resources: {builtin: {weights: "0x010000000102", unused: "0x0100000001"}}, external_resources: {tool: {on: true, how: "fast"}} #-}
