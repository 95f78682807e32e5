// Each device keeps one of the two sums.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @halves(
      %x: tensor<2xf32> {example.value = [
        dense<[1.0, 2.0]> : tensor<2xf32>,
        dense<[10.0, 20.0]> : tensor<2xf32>]})
      -> (tensor<1xf32> {example.value = [
        dense<[11.0]> : tensor<1xf32>,
        dense<[22.0]> : tensor<1xf32>]}) {
    %0 = "ttir.reduce_scatter"(%x) <{reduce_type = #ttcore.reduce_type<sum>, scatter_dim = 0 : si32, cluster_axis = 1 : ui32}>
        : (tensor<2xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
