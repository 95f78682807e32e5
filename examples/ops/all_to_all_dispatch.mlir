// Each device's token chose the expert on the other.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @crossing(
      %tokens: tensor<1x1x1x1xf32> {example.value = [
        dense<[[[[5.0]]]]> : tensor<1x1x1x1xf32>,
        dense<[[[[7.0]]]]> : tensor<1x1x1x1xf32>]},
      %experts: tensor<1x1x1x1xi32> {example.value = [
        dense<[[[[1]]]]> : tensor<1x1x1x1xi32>,
        dense<[[[[0]]]]> : tensor<1x1x1x1xi32>]},
      %mapping: tensor<1x1x2x2xi32> {example.value = dense<[[[[1, 0], [0, 1]]]]> : tensor<1x1x2x2xi32>})
      -> (tensor<1x2x1x1xf32> {example.value = [
        dense<[[[[0.0]], [[7.0]]]]> : tensor<1x2x1x1xf32>,
        dense<[[[[5.0]], [[0.0]]]]> : tensor<1x2x1x1xf32>]},
      tensor<1x2x1x1xi32> {example.value = dense<[[[[1]], [[0]]]]> : tensor<1x2x1x1xi32>}) {
    %0:2 = "ttir.all_to_all_dispatch"(%tokens, %experts, %mapping) <{num_devices = 2, cluster_axis = 1}>
        : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi32>, tensor<1x1x2x2xi32>) -> (tensor<1x2x1x1xf32>, tensor<1x2x1x1xi32>)
    return %0#0, %0#1 : tensor<1x2x1x1xf32>, tensor<1x2x1x1xi32>
  }
}
