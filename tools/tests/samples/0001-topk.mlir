#loc = loc(unknown)
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @main(%arg0: tensor<4xf32> {ttcore.local_shape = #ttcore<local_shape local_shape = tensor<4xf32>>, ttcore.shard_status = #ttcore.shard_status<presharded>} loc(unknown)) -> (tensor<2xf32>, tensor<2xi32>) {
    %values, %indices = "ttir.topk"(%arg0) <{dim = -1 : i32, k = 2 : i32, largest = true, sorted = true}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>) loc(#loc1)
    return %values, %indices : tensor<2xf32>, tensor<2xi32> loc(#loc)
  } loc(#loc)
} loc(#loc)
#loc1 = loc("top")
