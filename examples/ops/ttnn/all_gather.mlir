module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @values(
      %x: tensor<2xsi32> {example.value = [dense<[1, 2]> : tensor<2xsi32>, dense<[10, 20]> : tensor<2xsi32>, dense<[100,
          200]> : tensor<2xsi32>, dense<[1000, 2000]> : tensor<2xsi32>]})
      -> (tensor<4xsi32> {example.value = [dense<[1, 2, 100, 200]> : tensor<4xsi32>, dense<[10, 20, 1000, 2000]> :
          tensor<4xsi32>, dense<[1, 2, 100, 200]> : tensor<4xsi32>, dense<[10, 20, 1000, 2000]> : tensor<4xsi32>]}) {
    %0 = "ttnn.all_gather"(%x) <{all_gather_dim = 0 : si32, cluster_axis = 0 : ui32}> : (tensor<2xsi32>) ->
        tensor<4xsi32>
    return %0 : tensor<4xsi32>
  }
}
