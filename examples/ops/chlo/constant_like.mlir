func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 2.5, 2.5, 2.5, 2.5]> : tensor<5xf32>}) {
  %0 = "chlo.constant_like"(%a) <{value = 2.5 : f32}> : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
