// Expert e, on device e, gives (e + 1) x^2 sigmoid(x). Token 1 chose expert 1, and token 2 expert 0.
module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @silu(
      %tokens: tensor<1x2x1xf32> {example.value = dense<[[[1.0], [2.0]]]> : tensor<1x2x1xf32>},
      %experts: tensor<1x2x1xi32> {example.value = dense<[[[1], [0]]]> : tensor<1x2x1xi32>},
      %scores: tensor<1x2x1xf32>,
      %mapping: tensor<2x2xi32> {example.value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>},
      %w0: tensor<1x1x1x32xf32> {example.value = dense<1.0> : tensor<1x1x1x32xf32>},
      %w1: tensor<1x1x1x32xf32> {example.value = dense<1.0> : tensor<1x1x1x32xf32>},
      %w2: tensor<1x1x32x1xf32> {example.value = [
        dense<0.03125> : tensor<1x1x32x1xf32>,
        dense<0.0625> : tensor<1x1x32x1xf32>]})
      -> (tensor<1x1x1xf32> {example.value = [
        dense<[[[1.4621172]]]> : tensor<1x1x1xf32>,
        dense<[[[3.5231883]]]> : tensor<1x1x1xf32>]}) {
    %0 = "ttir.moe_compute"(%tokens, %experts, %scores, %mapping, %w0, %w1, %w2) <{layer_id = 0 : ui32, output_height_shard_dim = 1 : ui32, intermediate_size = 32 : ui32,
        cluster_axis = 1 : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}>
        : (tensor<1x2x1xf32>, tensor<1x2x1xi32>, tensor<1x2x1xf32>, tensor<2x2xi32>, tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>, tensor<1x1x32x1xf32>) -> tensor<1x1x1xf32>
    return %0 : tensor<1x1x1xf32>
  }
}
