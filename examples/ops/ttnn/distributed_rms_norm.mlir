module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 1x2>]>} {
  func.func @values(
      %x: tensor<2x2xf32> {example.value = [dense<[[-0.75, -2.0], [1.0, 1.25]]> : tensor<2x2xf32>, dense<[[0.25, 1.0],
          [0.5, -1.5]]> : tensor<2x2xf32>]},
      %weight: tensor<2xf32> {example.value = [dense<[1.5, -0.25]> : tensor<2xf32>, dense<[1.5, 1.25]> : tensor<2xf32>]})
      -> (tensor<2x2xf32> {example.value = [dense<[[-0.9091373, 0.404061], [1.271997, -0.2649995]]> : tensor<2x2xf32>,
          dense<[[0.3030458, 1.010153], [0.6359987, -1.589997]]> : tensor<2x2xf32>]}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.distributed_rms_norm"(%x, %weight, %device) <{epsilon = 0.125 : f32, cluster_axis = 1 : ui32,
        operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 1>}> : (tensor<2x2xf32>, tensor<2xf32>, !ttnn.device) ->
        tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
