// Three tokens choose the experts 0, 0 and 1, one on each device. The last run has one token.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @runs_of_two(
      %weights: tensor<1x1x3x2xf32> {example.value = dense<[[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]]]> : tensor<1x1x3x2xf32>},
      %mapping: tensor<1x1x2x2xi32> {example.value = dense<[[[[1, 0], [0, 1]]]]> : tensor<1x1x2x2xi32>},
      %experts: tensor<1x1x3x1xi32> {example.value = dense<[[[[0], [0], [1]]]]> : tensor<1x1x3x1xi32>})
      -> (tensor<1x1x3x1xf32> {example.value = [
        dense<[[[[1.0], [3.0], [0.0]]]]> : tensor<1x1x3x1xf32>,
        dense<[[[[0.0], [0.0], [6.0]]]]> : tensor<1x1x3x1xf32>]},
      tensor<1x1x2x1xi32> {example.value = [
        dense<[[[[1], [0]]]]> : tensor<1x1x2x1xi32>,
        dense<[[[[0], [1]]]]> : tensor<1x1x2x1xi32>]}) {
    %0:2 = "ttir.moe_expert_token_remap"(%weights, %mapping, %experts) <{reduction_size = 2}>
        : (tensor<1x1x3x2xf32>, tensor<1x1x2x2xi32>, tensor<1x1x3x1xi32>) -> (tensor<1x1x3x1xf32>, tensor<1x1x2x1xi32>)
    return %0#0, %0#1 : tensor<1x1x3x1xf32>, tensor<1x1x2x1xi32>
  }
}
