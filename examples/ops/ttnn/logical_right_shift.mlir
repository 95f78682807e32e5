func.func @values(
    %a: tensor<4xsi32> {example.value = dense<[12, -7, 5, 0]> : tensor<4xsi32>},
    %b: tensor<4xsi32> {example.value = dense<[1, 2, 1, 4]> : tensor<4xsi32>})
    -> (tensor<4xsi32> {example.value = dense<[6, 1073741822, 2, 0]> : tensor<4xsi32>}) {
  %0 = "ttnn.logical_right_shift"(%a, %b) : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return %0 : tensor<4xsi32>
}
