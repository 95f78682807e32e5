func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.6472311, -0.4812118, 0.0, 0.6931472, 1.8184465]> : tensor<5xf32>}) {
  %0 = "chlo.asinh"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
