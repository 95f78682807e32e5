module @"my net" attributes {my.version = 1 : i64} {
  func.func private @declared(i32 {my.flag}, f32) -> (i32 {my.name = "out"}) loc("features.mlir":6:3)
  func.func private @higher() -> ((i32) -> i32) loc("features.mlir":7:3)
  func.func @main(%arg0: tensor<2x?xf32, #my.layout<1, "a>b">> {my.flag} loc("row"), %arg1: i32 loc("add.5"("net.py":1:2))) -> (i32, i32) attributes {no_inline, z = affine_map<(d0, d1)[s0] -> (d1 + s0 * 2, d0 floordiv 4)>} {
    %0 = "my.scale"() <{a = 9.99999974E-6 : f32, b = 1.000980e-01 : bf16}> {at = loc("x"("y")), "odd key"} : () -> f32 loc("net.py":1:2)
    %1:3 = "my.split"(%arg0) : (tensor<2x?xf32, #my.layout<1, "a>b">>) -> (i32, !my.thing<1>, tuple<>) loc("add.5"("net.py":1:2))
    "my.branch"(%1#0)[^bb1, ^bb2] ({
    ^bb0(%arg2: i32 loc("features.mlir":12:12)):
      %5 = func.call @declared(%arg2, %6) {my.flag} : (i32, f32) -> i32 loc("features.mlir":13:16)
      %6 = "my.late"() : () -> f32 loc(fused<"why">["a":1:2 to :5, "b":1:2 to 3:4])
    }, {
    }, {
    ^bb0:
    }) : (i32) -> () loc(unknown)
  ^bb1(%2: i32 loc("y"), %3: memref<2x2xf32, affine_map<(d0, d1) -> (d1, d0)>, 1> loc("features.mlir":16:27)):  // pred: ^bb0
    "my.branch"()[^bb2, ^bb2] : () -> () loc("features.mlir":17:5)
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb1
    %4 = call @declared(%arg1, %0) : (i32, f32) -> i32 loc(callsite("callee" at "net.py":1:2))
    return {my.flag} %4, %arg1 : i32, i32 loc("features.mlir":20:5)
  ^bb3:  // no predecessors
    "my.stop"() : () -> () loc("features.mlir":22:5)
  } loc("features.mlir":8:3)
  module {
  } loc("features.mlir":24:3)
  func.func @data(%arg0: vector<2x[4]xi8> loc("features.mlir":25:19)) {
    %0 = "my.data"() {rows = dense_resource<__elided__> : tensor<2x2xi32>, used = dense_resource<weights> : tensor<2xi8>} : () -> (() -> ()) loc("features.mlir":26:10)
    return loc("features.mlir":27:5)
  } loc("features.mlir":25:3)
} loc("features.mlir":5:1)
