func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.25, 0.1666667, 0.0, 1.0, -2.4]> : tensor<5xf32>}) {
  %0 = "ttnn.divide"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// Integers are divided toward zero.
func.func @integers(
    %a: tensor<4xsi32> {example.value = dense<[12, -7, 5, 0]> : tensor<4xsi32>},
    %b: tensor<4xsi32> {example.value = dense<[10, 3, -2, 9]> : tensor<4xsi32>})
    -> (tensor<4xsi32> {example.value = dense<[1, -2, -2, 0]> : tensor<4xsi32>}) {
  %0 = "ttnn.divide"(%a, %b) : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return %0 : tensor<4xsi32>
}
