func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.8960554, -2.976444, 0.0, 0.7853982, 1.965587]> : tensor<5xf32>}) {
  %0 = "ttnn.atan2"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
