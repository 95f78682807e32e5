module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @crossed(
      %x: tensor<1x1xsi32> {example.value = [dense<[[1]]> : tensor<1x1xsi32>, dense<[[3]]> : tensor<1x1xsi32>,
          dense<[[2]]> : tensor<1x1xsi32>, dense<[[4]]> : tensor<1x1xsi32>]})
      -> (tensor<2x2xsi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xsi32>}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.aggregate_tensor"(%x, %device) <{composer_config = #ttnn.mesh_composer_config<dims = [1 : i32, 0 :
        i32]>}> : (tensor<1x1xsi32>, !ttnn.device) -> tensor<2x2xsi32>
    return %0 : tensor<2x2xsi32>
  }

  // Only the first column of devices is read.
  func.func @rows(
      %x: tensor<1x2xsi32> {example.value = [dense<[[1, 2]]> : tensor<1x2xsi32>, dense<[[1, 2]]> : tensor<1x2xsi32>,
          dense<[[3, 4]]> : tensor<1x2xsi32>, dense<[[3, 4]]> : tensor<1x2xsi32>]})
      -> (tensor<2x2xsi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xsi32>}) {
    %device = "ttnn.get_device"() : () -> !ttnn.device
    %0 = "ttnn.aggregate_tensor"(%x, %device) <{composer_config = #ttnn.mesh_composer_config<dims = [0 : i32, 1 : i32],
        mesh_shape_override = [2 : ui32, 1 : ui32]>}> : (tensor<1x2xsi32>, !ttnn.device) -> tensor<2x2xsi32>
    return %0 : tensor<2x2xsi32>
  }
}
