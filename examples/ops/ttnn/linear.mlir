func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>},
    %bias: tensor<2xf32> {example.value = dense<[1.25, 1.75]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[6.125, -1.625], [-0.25, 1.25]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.linear"(%a, %b, %bias) : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// The activation follows the bias.
func.func @then_relu(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>},
    %bias: tensor<2xf32> {example.value = dense<[1.25, 1.75]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[6.125, 0.0], [0.0, 1.25]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.linear"(%a, %b, %bias) <{activation = "relu"}> : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2xf32>) ->
      tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
