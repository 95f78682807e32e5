// The sum of the two halves of the input.
module attributes {tt.meshes = #tt.meshes<[<"mesh" = 1x2>]>} {
  func.func @halves(%x: tensor<2xf32> {example.value = dense<[3.0, 4.0]> : tensor<2xf32>})
      -> (tensor<1xf32> {example.value = dense<7.0> : tensor<1xf32>}) {
    %0 = "ttir.mesh_shard"(%x) <{shard_dims = array<i64: -1, 0>, shard_shape = array<i64: 2>,
        shard_direction = #tt.shard_direction<full_to_shard>, shard_type = #tt.shard_type<identity>}>
        : (tensor<2xf32>) -> tensor<1xf32>
    %1 = tensor.empty() : tensor<1xf32>
    %2 = "ttir.all_reduce"(%0, %1) <{cluster_axis = 1 : ui32, reduce_type = #tt.reduce_type<sum>}>
        : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %3 = "ttir.mesh_shard"(%2) <{shard_dims = array<i64: -1>, shard_shape = array<i64: 1>,
        shard_direction = #tt.shard_direction<shard_to_full>, shard_type = #tt.shard_type<identity>}>
        : (tensor<1xf32>) -> tensor<1xf32>
    return %3 : tensor<1xf32>
  }
}
