module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  func.func @values(
      %x: tensor<2xsi32> {example.value = [dense<[1, 2]> : tensor<2xsi32>, dense<[10, 20]> : tensor<2xsi32>, dense<[100,
          200]> : tensor<2xsi32>, dense<[1000, 2000]> : tensor<2xsi32>]})
      -> (tensor<2xsi32> {example.value = [dense<[11, 22]> : tensor<2xsi32>, dense<[11, 22]> : tensor<2xsi32>,
          dense<[1100, 2200]> : tensor<2xsi32>, dense<[1100, 2200]> : tensor<2xsi32>]}) {
    %0 = "ttnn.all_reduce"(%x) <{reduce_type = #ttcore.reduce_type<sum>, cluster_axis = 1 : ui32}> : (tensor<2xsi32>) ->
        tensor<2xsi32>
    return %0 : tensor<2xsi32>
  }
}
