"builtin.module"() ({
  "builtin.module"() <{sym_name = "sharded"}> ({
    "func.func"() <{arg_attrs = [{ttir.name = "x"}, {}], function_type = (tensor<4xf32>, tensor<1x1x2x1xbf16>) -> tensor<2xi32>, sym_name = "main"}> ({
    ^bb0(%arg12: tensor<4xf32>, %arg13: tensor<1x1x2x1xbf16>):
      %3 = "ttir.all_reduce"(%arg12) <{cluster_axis = 1 : ui32, reduce_type = #ttcore.reduce_type<sum>}> : (tensor<4xf32>) -> tensor<4xf32>
      %4:2 = "ttir.topk"(%3) <{dim = -1 : i32, k = 2 : i32, largest = true, sorted = true}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
      %5 = "ttir.constant"() <{value = dense<1.500000e+00> : tensor<1x1x1x1xbf16>}> : () -> tensor<1x1x1x1xbf16>
      "ttir.fill_cache"(%arg13, %5) <{batch_offset = 0 : i32}> : (tensor<1x1x2x1xbf16>, tensor<1x1x1x1xbf16>) -> ()
      "func.return"(%4#1) : (tensor<2xi32>) -> ()
    }) : () -> ()
  }) {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} : () -> ()
  "builtin.module"() <{sym_name = "single"}> ({
    "func.func"() <{function_type = (tensor<5xf32>, tensor<2xi1>, tensor<2xi8>, tensor<2xui8>, tensor<2xsi16>, tensor<2xui16>, tensor<2xui32>, tensor<2xi64>, tensor<2xui64>, tensor<2xf16>, tensor<2xf64>) -> tensor<f32>, sym_name = "main"}> ({
    ^bb0(%arg1: tensor<5xf32>, %arg2: tensor<2xi1>, %arg3: tensor<2xi8>, %arg4: tensor<2xui8>, %arg5: tensor<2xsi16>, %arg6: tensor<2xui16>, %arg7: tensor<2xui32>, %arg8: tensor<2xi64>, %arg9: tensor<2xui64>, %arg10: tensor<2xf16>, %arg11: tensor<2xf64>):
      %2:2 = "func.call"(%arg1) <{callee = @filter}> : (tensor<5xf32>) -> (tensor<2xf32>, tensor<f32>)
      "func.return"(%2#1) : (tensor<f32>) -> ()
    }) : () -> ()
    "func.func"() <{function_type = (tensor<5xf32>) -> (tensor<2xf32>, tensor<f32>), sym_name = "filter", sym_visibility = "private"}> ({
    ^bb0(%arg0: tensor<5xf32>):
      %0 = "ttir.constant"() <{value = dense<[1.000000e+01, 1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
      %1:2 = "tc.window"(%arg0, %0) <{gain = 2.000000e+00 : f32, offsets = dense<[[0, 1]]> : tensor<1x2xi64>, strides = [2 : i32]}> : (tensor<5xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>)
      "func.return"(%1#0, %1#1) : (tensor<2xf32>, tensor<f32>) -> ()
    }) : () -> ()
  }) : () -> ()
}) : () -> ()

