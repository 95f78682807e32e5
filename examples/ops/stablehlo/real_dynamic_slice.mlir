func.func @values(
    %a: tensor<3x5xf32> {example.value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0,
        13.0, 14.0, 15.0]]> : tensor<3x5xf32>},
    %b: tensor<2xi32> {example.value = dense<[1, 1]> : tensor<2xi32>},
    %c: tensor<2xi32> {example.value = dense<[3, 5]> : tensor<2xi32>},
    %d: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>})
    -> (tensor<2x2xf32> {example.value = dense<[[7.0, 9.0], [12.0, 14.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d) : (tensor<3x5xf32>, tensor<2xi32>, tensor<2xi32>,
      tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
