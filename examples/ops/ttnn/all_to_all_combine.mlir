module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  // Device 0 has expert 0 and device 1 expert 1. Each device's token chooses the other's.
  func.func @values(
      %outputs: tensor<1x2x1x2xf32> {example.value = [dense<[[[[0.0, 0.0]], [[30.0, 40.0]]]]> : tensor<1x2x1x2xf32>,
          dense<[[[[10.0, 20.0]], [[0.0, 0.0]]]]> : tensor<1x2x1x2xf32>]},
      %experts: tensor<1x2x1x1xsi32> {example.value = dense<[[[[1]], [[0]]]]> : tensor<1x2x1x1xsi32>},
      %mapping: tensor<1x1x2x2xsi32> {example.value = dense<[[[[1, 0], [0, 1]]]]> : tensor<1x1x2x2xsi32>})
      -> (tensor<1x1x1x2xf32> {example.value = [dense<[[[[10.0, 20.0]]]]> : tensor<1x1x1x2xf32>, dense<[[[[30.0,
          40.0]]]]> : tensor<1x1x1x2xf32>]}) {
    %0 = "ttnn.all_to_all_combine"(%outputs, %experts, %mapping) <{num_devices = 2 : i64, cluster_axis = 1 : i64,
        num_experts_per_tok = 1 : i64, output_shard_dim = 1 : i64}> : (tensor<1x2x1x2xf32>, tensor<1x2x1x1xsi32>,
        tensor<1x1x2x2xsi32>) -> tensor<1x1x1x2xf32>
    return %0 : tensor<1x1x1x2xf32>
  }
}
