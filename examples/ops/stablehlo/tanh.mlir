func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.98661435, -0.46211717, 0.0, 0.635149, 0.9950547]> : tensor<5xf32>}) {
  %0 = "stablehlo.tanh"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
