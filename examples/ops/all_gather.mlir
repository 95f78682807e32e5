// Axis 0 groups devices 0 and 2, and devices 1 and 3.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @columns(
      %x: tensor<1xi32> {example.value = [
        dense<[1]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>,
        dense<[4]> : tensor<1xi32>]})
      -> (tensor<2xi32> {example.value = [
        dense<[1, 3]> : tensor<2xi32>,
        dense<[2, 4]> : tensor<2xi32>,
        dense<[1, 3]> : tensor<2xi32>,
        dense<[2, 4]> : tensor<2xi32>]}) {
    %0 = "ttir.all_gather"(%x) <{all_gather_dim = 0 : si32, cluster_axis = 0 : ui32}>
        : (tensor<1xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
