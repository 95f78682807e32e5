func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.0, 1.0, 2.0, 3.0]> : tensor<4xf32>},
    %b: tensor<4xf32> {example.value = dense<[1.5, 0.5, 2.0, 1.25]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.036489975, 4.934802, -0.4041138, 2.782144]> : tensor<4xf32>}) {
  %0 = "chlo.polygamma"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
