func.func @values(
    %a: tensor<f32> {example.value = dense<-1.0> : tensor<f32>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %c: tensor<5xf32> {example.value = dense<[0.0, 0.0, 0.0, 0.5, 2.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-1.0, -0.5, 0.0, 0.5, 2.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.clamp"(%a, %b, %c) : (tensor<f32>, tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
