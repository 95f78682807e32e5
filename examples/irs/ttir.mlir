// What each of the two devices runs of shlo.mlir. Each has half of both weights.
module @mlp attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func public @main(%x: tensor<8x16xf32>, %up: tensor<16x16xf32>, %down: tensor<16x16xf32>) -> tensor<8x16xf32> {
    %0 = "ttir.matmul"(%x, %up) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32> loc("up")
    %1 = "ttir.tanh"(%0) : (tensor<8x16xf32>) -> tensor<8x16xf32> loc("activation")
    %2 = "ttir.matmul"(%1, %down) : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32> loc("down")
    %3 = "ttir.all_reduce"(%2) <{cluster_axis = 1 : ui32, reduce_type = #ttcore.reduce_type<sum>}> : (tensor<8x16xf32>) -> tensor<8x16xf32> loc("down")
    return %3 : tensor<8x16xf32>
  }
}
