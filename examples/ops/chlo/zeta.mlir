func.func @values(
    %a: tensor<4xf32> {example.value = dense<[2.0, 3.5, 1.0, 0.5]> : tensor<4xf32>},
    %b: tensor<4xf32> {example.value = dense<[1.0, 0.75, 2.0, 2.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[1.644934, 2.9274375, 0x7F800000, 0x7FC00000]> : tensor<4xf32>}) {
  %0 = "chlo.zeta"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
