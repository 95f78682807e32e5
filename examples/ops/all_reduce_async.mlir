// Both devices get the larger of each pair.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @largest(
      %x: tensor<2xi32> {example.value = [
        dense<[1, 5]> : tensor<2xi32>,
        dense<[3, 2]> : tensor<2xi32>]})
      -> (tensor<2xi32> {example.value = dense<[3, 5]> : tensor<2xi32>}) {
    %0 = "ttir.all_reduce_async"(%x) <{reduce_type = #ttcore.reduce_type<max>, cluster_axis = 1 : ui32}>
        : (tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
