func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
        tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>}) {
  %0:2 = "stablehlo.optimization_barrier"(%a, %b) : (tensor<2x3xf32>, tensor<4xi32>) -> (tensor<2x3xf32>,
      tensor<4xi32>)
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<4xi32>
}
