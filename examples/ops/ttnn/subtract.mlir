func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-4.5, 2.5, -0.5, 0.0, 4.25]> : tensor<5xf32>}) {
  %0 = "ttnn.subtract"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
