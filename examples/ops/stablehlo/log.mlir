func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.25, 1.0, 2.0, 10.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[-1.3862944, 0.0, 0.6931472, 2.3025851]> : tensor<4xf32>}) {
  %0 = "stablehlo.log"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
