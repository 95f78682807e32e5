module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  // The queries of the second device follow those of the first.
  func.func @values(
      %query: tensor<1x2x2x2xf32> {example.value = dense<[[[[-0.25, -1.25], [-0.75, 1.75]], [[1.25, 1.5], [0.5,
          -1.75]]]]> : tensor<1x2x2x2xf32>},
      %key: tensor<1x1x4x2xf32> {example.value = dense<[[[[-1.5, 0.0], [0.25, 2.0], [1.0, -1.0], [1.25, 1.25]]]]> :
          tensor<1x1x4x2xf32>},
      %weights: tensor<1x2x2x1xf32> {example.value = dense<[[[[2.25], [1.75]], [[2.5], [1.5]]]]> : tensor<1x2x2x1xf32>})
      -> (tensor<1x1x2x4xf32> {example.value = [dense<[[[[0.84375, 0xFF800000, 0xFF800000, 0xFF800000], [1.96875,
          5.796875, 0xFF800000, 0xFF800000]]]]> : tensor<1x1x2x4xf32>, dense<[[[[0.84375, 8.28125, 2.25, 0xFF800000],
          [1.96875, 5.796875, 3.375, 2.1875]]]]> : tensor<1x1x2x4xf32>]}) {
    %0 = "ttnn.indexer_score_dsa"(%query, %key, %weights) <{cluster_axis = 1 : ui32}> : (tensor<1x2x2x2xf32>,
        tensor<1x1x4x2xf32>, tensor<1x2x2x1xf32>) -> tensor<1x1x2x4xf32>
    return %0 : tensor<1x1x2x4xf32>
  }
}
