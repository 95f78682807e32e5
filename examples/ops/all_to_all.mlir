// Device i collects column i of both.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @columns(
      %x: tensor<1x2xi32> {example.value = [
        dense<[[1, 2]]> : tensor<1x2xi32>,
        dense<[[3, 4]]> : tensor<1x2xi32>]})
      -> (tensor<2x1xi32> {example.value = [
        dense<[[1], [3]]> : tensor<2x1xi32>,
        dense<[[2], [4]]> : tensor<2x1xi32>]}) {
    %0 = "ttir.all_to_all"(%x) <{split_dim = 1 : si32, concat_dim = 0 : si32, split_count = 2 : si32,
        replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
        : (tensor<1x2xi32>) -> tensor<2x1xi32>
    return %0 : tensor<2x1xi32>
  }
}
