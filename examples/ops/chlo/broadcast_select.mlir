func.func @values(
    %a: tensor<3xi1> {example.value = dense<[true, false, true]> : tensor<3xi1>},
    %b: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %c: tensor<f32> {example.value = dense<0.0> : tensor<f32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.0, 0.0, 3.0], [4.0, 0.0, 6.0]]> : tensor<2x3xf32>}) {
  %0 = "chlo.broadcast_select"(%a, %b, %c) : (tensor<3xi1>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
