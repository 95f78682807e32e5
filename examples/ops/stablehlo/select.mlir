func.func @values(
    %a: tensor<5xi1> {example.value = dense<[true, false, true, false, false]> : tensor<5xi1>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %c: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 4.0, -1.5]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-2.5, -3.0, 0.0, 4.0, -1.5]> : tensor<5xf32>}) {
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<5xi1>, tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @one_condition(
    %a: tensor<i1> {example.value = dense<false> : tensor<i1>},
    %b: tensor<4xi32> {example.value = dense<[7, -7, 7, -7]> : tensor<4xi32>},
    %c: tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[2, 2, -2, -2]> : tensor<4xi32>}) {
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<i1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
