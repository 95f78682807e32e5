// Each device sends to the next, so the first gets zeros.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x3>]>} {
  func.func @shift(
      %x: tensor<1xi32> {example.value = [
        dense<[1]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>,
        dense<[3]> : tensor<1xi32>]})
      -> (tensor<1xi32> {example.value = [
        dense<[0]> : tensor<1xi32>,
        dense<[1]> : tensor<1xi32>,
        dense<[2]> : tensor<1xi32>]}) {
    %0 = "ttir.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}>
        : (tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
