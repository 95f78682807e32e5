func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<f32> {example.value = dense<-1.0> : tensor<f32>},
    %c: tensor<2xi32> {example.value = dense<[1, -1]> : tensor<2xi32>},
    %d: tensor<2xi32> {example.value = dense<[0, 2]> : tensor<2xi32>},
    %e: tensor<2xi32> {example.value = dense<[0, 1]> : tensor<2xi32>})
    -> (tensor<3x6xf32> {example.value = dense<[[-1.0, -1.0, -1.0, -1.0, -1.0, -1.0], [-1.0, 2.0, -1.0, 3.0, -1.0,
        -1.0], [-1.0, 5.0, -1.0, 6.0, -1.0, -1.0]]> : tensor<3x6xf32>}) {
  %0 = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e) : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>,
      tensor<2xi32>) -> tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}
