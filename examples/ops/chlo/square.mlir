func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[6.25, 0.25, 0.0, 0.5625, 9.0]> : tensor<5xf32>}) {
  %0 = "chlo.square"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
