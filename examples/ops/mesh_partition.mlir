// Each device keeps a part of its own tensor.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @own_part(
      %x: tensor<2xi32> {example.value = [
        dense<[1, 2]> : tensor<2xi32>,
        dense<[3, 4]> : tensor<2xi32>]})
      -> (tensor<1xi32> {example.value = [
        dense<[1]> : tensor<1xi32>,
        dense<[4]> : tensor<1xi32>]}) {
    %0 = "ttir.mesh_partition"(%x) <{dim = 0 : si32, cluster_axis = 1 : ui32}>
        : (tensor<2xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}

// Three elements cannot be shared by two devices.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @other_mesh(
      %x: tensor<3xi32>)
      -> (tensor<1xi32>)
      attributes {example.error = "on a 1x2 mesh it cannot cut"} {
    %0 = "ttir.mesh_partition"(%x) <{dim = 0 : si32}>
        : (tensor<3xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
