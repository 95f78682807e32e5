module attributes {ttcore.meshes = #ttcore.meshes<[<"mesh" = 2x2>]>} {
  // The other devices keep what they have in the output, which is written too.
  func.func @values(
      %x: tensor<2xsi32> {example.value = [dense<[1, 2]> : tensor<2xsi32>, dense<[10, 20]> : tensor<2xsi32>, dense<[100,
          200]> : tensor<2xsi32>, dense<[1000, 2000]> : tensor<2xsi32>]},
      %output: tensor<2xsi32> {example.value = [dense<[-1, -2]> : tensor<2xsi32>, dense<[-10, -20]> : tensor<2xsi32>,
          dense<[-100, -200]> : tensor<2xsi32>, dense<[-1000, -2000]> : tensor<2xsi32>]})
      -> (tensor<2xsi32> {example.value = [dense<[-1, -2]> : tensor<2xsi32>, dense<[-10, -20]> : tensor<2xsi32>,
          dense<[10, 20]> : tensor<2xsi32>, dense<[-1000, -2000]> : tensor<2xsi32>]}, tensor<2xsi32> {example.value =
          [dense<[-1, -2]> : tensor<2xsi32>, dense<[-10, -20]> : tensor<2xsi32>, dense<[10, 20]> : tensor<2xsi32>,
          dense<[-1000, -2000]> : tensor<2xsi32>]}) {
    %0 = "ttnn.point_to_point"(%x, %output) <{sender_coord = array<i64: 0, 1>, receiver_coord = array<i64: 1, 0>}> :
        (tensor<2xsi32>, tensor<2xsi32>) -> tensor<2xsi32>
    return %0, %output : tensor<2xsi32>, tensor<2xsi32>
  }
}
