module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  // Device 0 has expert 0 and device 1 expert 1. Each device's token chooses the other's.
  func.func @values(
      %scores: tensor<1x2x1x2xf32> {example.value = dense<[[[[0.25, 0.75]], [[0.625, 0.375]]]]> : tensor<1x2x1x2xf32>},
      %mapping: tensor<1x1x2x2xsi32> {example.value = dense<[[[[1, 0], [0, 1]]]]> : tensor<1x1x2x2xsi32>},
      %experts: tensor<1x2x1x1xsi32> {example.value = dense<[[[[1]], [[0]]]]> : tensor<1x2x1x1xsi32>})
      -> (tensor<1x2x1x1xf32> {example.value = [dense<[[[[0.0]], [[0.625]]]]> : tensor<1x2x1x1xf32>, dense<[[[[0.75]],
          [[0.0]]]]> : tensor<1x2x1x1xf32>]}, tensor<1x1x2x1xf32> {example.value = [dense<[[[[0.0], [1.0]]]]> :
          tensor<1x1x2x1xf32>, dense<[[[[1.0], [0.0]]]]> : tensor<1x1x2x1xf32>]}) {
    %0:2 = "ttnn.moe_expert_token_remap"(%scores, %mapping, %experts) <{reduction_size = 1 : i64}> :
        (tensor<1x2x1x2xf32>, tensor<1x1x2x2xsi32>, tensor<1x2x1x1xsi32>) -> (tensor<1x2x1x1xf32>, tensor<1x1x2x1xf32>)
    return %0#0, %0#1 : tensor<1x2x1x1xf32>, tensor<1x1x2x1xf32>
  }
}
