// Each device gets its token's row from the expert on the other.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @crossing(
      %rows: tensor<1x1x2x1xf32> {example.value = [
        dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>,
        dense<[[[[3.0], [4.0]]]]> : tensor<1x1x2x1xf32>]},
      %experts: tensor<1x1x2x1xi32> {example.value = dense<[[[[1], [0]]]]> : tensor<1x1x2x1xi32>},
      %mapping: tensor<1x1x2x2xi32> {example.value = dense<[[[[1, 0], [0, 1]]]]> : tensor<1x1x2x2xi32>})
      -> (tensor<1x1x1x1xf32> {example.value = [
        dense<[[[[3.0]]]]> : tensor<1x1x1x1xf32>,
        dense<[[[[2.0]]]]> : tensor<1x1x1x1xf32>]}) {
    %0 = "ttir.all_to_all_combine"(%rows, %experts, %mapping) <{num_devices = 2, cluster_axis = 1, num_experts_per_tok = 1}>
        : (tensor<1x1x2x1xf32>, tensor<1x1x2x1xi32>, tensor<1x1x2x2xi32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
