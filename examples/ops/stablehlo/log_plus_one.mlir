func.func @values(
    %a: tensor<4xf32> {example.value = dense<[0.25, 1.0, 2.0, 10.0]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[0.22314355, 0.6931472, 1.0986123, 2.3978953]> : tensor<4xf32>}) {
  %0 = "stablehlo.log_plus_one"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
