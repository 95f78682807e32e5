module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  // A placement speaks of an axis of the mesh.
  func.func @crossed(
      %x: tensor<2x2xsi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xsi32>})
      -> (tensor<1x1xsi32> {example.value = [dense<[[1]]> : tensor<1x1xsi32>, dense<[[3]]> : tensor<1x1xsi32>,
          dense<[[2]]> : tensor<1x1xsi32>, dense<[[4]]> : tensor<1x1xsi32>]}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.distribute_tensor"(%x, %device) <{mapper_config = #ttnn.mesh_mapper_config<placements = [<shard, 1 :
        i64>, <shard, 0 : i64>]>}> : (tensor<2x2xsi32>, !ttnn.device) -> tensor<1x1xsi32>
    return %0 : tensor<1x1xsi32>
  }

  func.func @rows(
      %x: tensor<2x2xsi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xsi32>})
      -> (tensor<1x2xsi32> {example.value = [dense<[[1, 2]]> : tensor<1x2xsi32>, dense<[[1, 2]]> : tensor<1x2xsi32>,
          dense<[[3, 4]]> : tensor<1x2xsi32>, dense<[[3, 4]]> : tensor<1x2xsi32>]}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.distribute_tensor"(%x, %device) <{mapper_config = #ttnn.mesh_mapper_config<placements = [<shard, 0 :
        i64>, <replicate>]>}> : (tensor<2x2xsi32>, !ttnn.device) -> tensor<1x2xsi32>
    return %0 : tensor<1x2xsi32>
  }
}
