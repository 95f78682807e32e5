// A module without a mesh has one device.
func.func @no_mesh(
    %x: tensor<1xi32>)
    -> (tensor<1xi32>)
    attributes {example.error = "--mesh"} {
  %0 = "ttir.collective_broadcast"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
      : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// The first device that a group lists is its source.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @from_first(
      %x: tensor<1xi32> {example.value = [
        dense<[1]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>,
        dense<[4]> : tensor<1xi32>]})
      -> (tensor<1xi32> {example.value = [
        dense<[2]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>]}) {
    %0 = "ttir.collective_broadcast"(%x) <{replica_groups = dense<[[1, 0], [2, 3]]> : tensor<2x2xi64>}>
        : (tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
