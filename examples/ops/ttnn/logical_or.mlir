func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.0, 0.0, 2.0, -0.5]> : tensor<4xf32>},
    %b: tensor<4xf32> {example.value = dense<[0.0, 3.0, 0.0, 1.0]> : tensor<4xf32>})
    -> (tensor<4xbf16> {example.value = dense<[0.0, 1.0, 1.0, 1.0]> : tensor<4xbf16>}) {
  %0 = "ttnn.logical_or"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}
