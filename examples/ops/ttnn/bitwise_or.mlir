func.func @values(
    %a: tensor<4xsi32> {example.value = dense<[12, -7, 5, 0]> : tensor<4xsi32>},
    %b: tensor<4xsi32> {example.value = dense<[10, 3, -2, 9]> : tensor<4xsi32>})
    -> (tensor<4xsi32> {example.value = dense<[14, -5, -1, 9]> : tensor<4xsi32>}) {
  %0 = "ttnn.bitwise_or"(%a, %b) : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return %0 : tensor<4xsi32>
}
