module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  // Device 0 has expert 0 and device 1 expert 1. Each device's token chooses the other's.
  func.func @values(
      %tokens: tensor<1x1x1x2xf32> {example.value = [dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>, dense<[[[[3.0,
          4.0]]]]> : tensor<1x1x1x2xf32>]},
      %experts: tensor<1x1x1x1xsi32> {example.value = [dense<[[[[1]]]]> : tensor<1x1x1x1xsi32>, dense<[[[[0]]]]> :
          tensor<1x1x1x1xsi32>]},
      %scores: tensor<1x1x1x1xf32> {example.value = [dense<[[[[0.25]]]]> : tensor<1x1x1x1xf32>, dense<[[[[0.5]]]]> :
          tensor<1x1x1x1xf32>]},
      %mapping: tensor<2x2xsi32> {example.value = dense<[[0, 1], [0, 1]]> : tensor<2x2xsi32>})
      -> (tensor<1x2x2xf32> {example.value = [dense<[[[0.0, 0.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>, dense<[[[1.0, 2.0],
          [0.0, 0.0]]]> : tensor<1x2x2xf32>]}, tensor<1x2x1xsi32> {example.value = dense<[[[1], [0]]]> :
          tensor<1x2x1xsi32>}, tensor<1x2x1xf32> {example.value = dense<[[[0.25], [0.5]]]> : tensor<1x2x1xf32>}) {
    %0:3 = "ttnn.all_to_all_dispatch_metadata"(%tokens, %experts, %scores, %mapping) <{num_devices = 2 : i64,
        cluster_axis = 1 : i64, operandSegmentSizes = array<i32: 1, 1, 1, 1, 0, 0, 0, 0>}> : (tensor<1x1x1x2xf32>,
        tensor<1x1x1x1xsi32>, tensor<1x1x1x1xf32>, tensor<2x2xsi32>) -> (tensor<1x2x2xf32>, tensor<1x2x1xsi32>,
        tensor<1x2x1xf32>)
    return %0#0, %0#1, %0#2 : tensor<1x2x2xf32>, tensor<1x2x1xsi32>, tensor<1x2x1xf32>
  }
}
