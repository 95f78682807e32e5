func.func @values(
    %a: tensor<3xf32> {example.value = dense<[1.0, 0x7FC00000, -3.0]> : tensor<3xf32>},
    %b: tensor<3xf32> {example.value = dense<[2.0, 0.0, -4.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[2.0, 0x7FC00000, -3.0]> : tensor<3xf32>}) {
  %0 = "stablehlo.maximum"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
