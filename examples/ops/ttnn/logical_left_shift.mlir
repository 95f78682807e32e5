func.func @values(
    %a: tensor<4xsi32> {example.value = dense<[12, -7, 5, 0]> : tensor<4xsi32>},
    %b: tensor<4xsi32> {example.value = dense<[1, 2, 3, 4]> : tensor<4xsi32>})
    -> (tensor<4xsi32> {example.value = dense<[24, -28, 40, 0]> : tensor<4xsi32>}) {
  %0 = "ttnn.logical_left_shift"(%a, %b) : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return %0 : tensor<4xsi32>
}
