#loc = loc("y")
#map = affine_map<(d0, d1)[s0] -> (d1 + s0 * 2, d0 floordiv 4)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#loc1 = loc("x"(#loc))
module @"my net" attributes {my.version = 1 : i64} {
  func.func private @declared(i32 {my.flag}, f32) -> (i32 {my.name = "out"})
  func.func private @higher() -> ((i32) -> i32)
  func.func @main(%arg0: tensor<2x?xf32, #my.layout<1, "a>b">> {my.flag}, %arg1: i32) -> (i32, i32) attributes {no_inline, z = #map} {
    %0 = "my.scale"() <{a = 9.99999974E-6 : f32, b = 1.000980e-01 : bf16}> {at = #loc1, "odd key"} : () -> f32
    %1:3 = "my.split"(%arg0) : (tensor<2x?xf32, #my.layout<1, "a>b">>) -> (i32, !my.thing<1>, tuple<>)
    "my.branch"(%1#0)[^bb1, ^bb2] ({
    ^bb0(%arg2: i32):
      %5 = func.call @declared(%arg2, %6) {my.flag} : (i32, f32) -> i32
      %6 = "my.late"() : () -> f32
    }, {
    }, {
    ^bb0:
    }) : (i32) -> ()
  ^bb1(%2: i32, %3: memref<2x2xf32, #map1, 1>):  // pred: ^bb0
    "my.branch"()[^bb2, ^bb2] : () -> ()
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb1
    %4 = call @declared(%arg1, %0) : (i32, f32) -> i32
    return {my.flag} %4, %arg1 : i32, i32
  ^bb3:  // no predecessors
    "my.stop"() : () -> ()
  }
  module {
  }
  func.func @data(%arg0: vector<2x[4]xi8>) {
    %0 = "my.data"() {rows = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, used = dense_resource<weights> : tensor<2xi8>} : () -> (() -> ())
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x010000000102"
    }
  },
  external_resources: {
    tool: {
      on: true,
      how: "fast"
    }
  }
#-}
