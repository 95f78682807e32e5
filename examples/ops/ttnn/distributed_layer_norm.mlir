module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @values(
      %x: tensor<2x2xf32> {example.value = [dense<[[-0.75, -2.0], [1.0, 1.25]]> : tensor<2x2xf32>, dense<[[0.25, 1.0],
          [0.5, -1.5]]> : tensor<2x2xf32>]},
      %weight: tensor<2xf32> {example.value = [dense<[1.5, -0.25]> : tensor<2xf32>, dense<[1.5, 1.25]> : tensor<2xf32>]},
      %bias: tensor<2xf32> {example.value = [dense<[2.0, -2.0]> : tensor<2xf32>, dense<[1.5, 0.5]> : tensor<2xf32>]},
      %residual: tensor<2x2xf32> {example.value = [dense<[[0.0, 1.25], [-1.75, 1.0]]> : tensor<2x2xf32>, dense<[[2.0,
          0.0], [-1.25, -1.25]]> : tensor<2x2xf32>]})
      -> (tensor<2x2xf32> {example.value = [dense<[[0.6459241, -1.774321], [1.793959, -2.377742]]> : tensor<2x2xf32>,
          dense<[[3.566747, 1.034504], [1.293959, -1.045306]]> : tensor<2x2xf32>]}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.distributed_layer_norm"(%x, %weight, %bias, %residual, %device) <{epsilon = 0.125 : f32, cluster_axis = 1
        : ui32, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>}> : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>,
        tensor<2x2xf32>, !ttnn.device) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
