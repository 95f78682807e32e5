// The mesh's rows cut the tensor's columns, and its columns cut the rows.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @cut(
      %x: tensor<2x2xi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>})
      -> (tensor<1x1xi32> {example.value = [
        dense<[[1]]> : tensor<1x1xi32>,
        dense<[[3]]> : tensor<1x1xi32>,
        dense<[[2]]> : tensor<1x1xi32>,
        dense<[[4]]> : tensor<1x1xi32>]}) {
    %0 = "ttir.mesh_shard"(%x) <{shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<full_to_shard>,
        shard_shape = array<i64: 2, 2>, shard_dims = array<i64: 1, 0>}>
        : (tensor<2x2xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}

// Each row of the mesh holds copies, of which the first is read.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @join(
      %x: tensor<1xi32> {example.value = [
        dense<[1]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>,
        dense<[4]> : tensor<1xi32>]})
      -> (tensor<2xi32> {example.value = dense<[1, 3]> : tensor<2xi32>}) {
    %0 = "ttir.mesh_shard"(%x) <{shard_type = #ttcore.shard_type<devices>, shard_direction = #ttcore.shard_direction<shard_to_full>,
        shard_shape = array<i64: 2>, shard_dims = array<i64: 0, -1>}>
        : (tensor<1xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
