#loc4 = loc("row")
#loc5 = loc("net.py":1:2)
#loc6 = loc("y")
#loc8 = loc("features.mlir":12:12)
#loc12 = loc("features.mlir":16:27)
#loc19 = loc("features.mlir":25:19)
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1)[s0] -> (d1 + s0 * 2, d0 floordiv 4)>
#loc22 = loc("add.5"(#loc5))
#loc23 = loc("x"(#loc6))
"builtin.module"() <{sym_name = "my net"}> ({
  "func.func"() <{arg_attrs = [{my.flag}, {}], function_type = (i32, f32) -> i32, res_attrs = [{my.name = "out"}], sym_name = "declared", sym_visibility = "private"}> ({
  }) : () -> () loc(#loc1)
  "func.func"() <{function_type = () -> ((i32) -> i32), sym_name = "higher", sym_visibility = "private"}> ({
  }) : () -> () loc(#loc2)
  "func.func"() <{arg_attrs = [{my.flag}, {}], function_type = (tensor<2x?xf32, #my.layout<1, "a>b">>, i32) -> (i32, i32), no_inline, sym_name = "main"}> ({
  ^bb0(%arg1: tensor<2x?xf32, #my.layout<1, "a>b">> loc("row"), %arg2: i32 loc("add.5"(#loc5))):
    %1 = "my.scale"() <{a = 9.99999974E-6 : f32, b = 1.000980e-01 : bf16}> {at = #loc23, "odd key"} : () -> f32 loc(#loc5)
    %2:3 = "my.split"(%arg1) : (tensor<2x?xf32, #my.layout<1, "a>b">>) -> (i32, !my.thing<1>, tuple<>) loc(#loc22)
    "my.branch"(%2#0)[^bb1, ^bb2] ({
    ^bb0(%arg3: i32 loc("features.mlir":12:12)):
      %6 = "func.call"(%arg3, %7) <{callee = @declared}> {my.flag} : (i32, f32) -> i32 loc(#loc9)
      %7 = "my.late"() : () -> f32 loc(#loc24)
    }, {
    }, {
    ^bb0:
    }) : (i32) -> () loc(#loc7)
  ^bb1(%3: i32 loc("y"), %4: memref<2x2xf32, #map, 1> loc("features.mlir":16:27)):  // pred: ^bb0
    "my.branch"()[^bb2, ^bb2] : () -> () loc(#loc13)
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb1
    %5 = "func.call"(%arg2, %1) <{callee = @declared}> : (i32, f32) -> i32 loc(#loc25)
    "func.return"(%5, %arg2) {my.flag} : (i32, i32) -> () loc(#loc15)
  ^bb3:  // no predecessors
    "my.stop"() : () -> () loc(#loc16)
  }) {z = #map1} : () -> () loc(#loc3)
  "builtin.module"() ({
  ^bb0:
  }) : () -> () loc(#loc17)
  "func.func"() <{function_type = (vector<2x[4]xi8>) -> (), sym_name = "data"}> ({
  ^bb0(%arg0: vector<2x[4]xi8> loc("features.mlir":25:19)):
    %0 = "my.data"() {rows = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>, used = dense_resource<weights> : tensor<2xi8>} : () -> (() -> ()) loc(#loc20)
    "func.return"() : () -> () loc(#loc21)
  }) : () -> () loc(#loc18)
}) {my.version = 1 : i64} : () -> () loc(#loc)
#loc = loc("features.mlir":5:1)
#loc1 = loc("features.mlir":6:3)
#loc2 = loc("features.mlir":7:3)
#loc3 = loc("features.mlir":8:3)
#loc7 = loc(unknown)
#loc9 = loc("features.mlir":13:16)
#loc10 = loc("a":1:2 to :5)
#loc11 = loc("b":1:2 to 3:4)
#loc13 = loc("features.mlir":17:5)
#loc14 = loc("callee")
#loc15 = loc("features.mlir":20:5)
#loc16 = loc("features.mlir":22:5)
#loc17 = loc("features.mlir":24:3)
#loc18 = loc("features.mlir":25:3)
#loc20 = loc("features.mlir":26:10)
#loc21 = loc("features.mlir":27:5)
#loc24 = loc(fused<"why">[#loc10, #loc11])
#loc25 = loc(callsite(#loc14 at #loc5))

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
