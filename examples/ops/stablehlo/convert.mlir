func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xi32> {example.value = dense<[-2, 0, 0, 0, 3]> : tensor<5xi32>}) {
  %0 = "stablehlo.convert"(%a) : (tensor<5xf32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

func.func @to_booleans(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xi1> {example.value = dense<[true, true, false, true, true]> : tensor<5xi1>}) {
  %0 = "stablehlo.convert"(%a) : (tensor<5xf32>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}
