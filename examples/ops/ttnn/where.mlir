// Any number but zero is true.
func.func @values(
    %condition: tensor<4xf32> {example.value = dense<[0.0, 0.0, 2.0, -0.5]> : tensor<4xf32>},
    %a: tensor<4xf32> {example.value = dense<[1.0, 4.0, 1.0, 2.0]> : tensor<4xf32>},
    %b: tensor<4xf32> {example.value = dense<[0.0, -3.0, 0.0, -1.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.0, -3.0, 1.0, 2.0]> : tensor<4xf32>}) {
  %0 = "ttnn.where"(%condition, %a, %b) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
