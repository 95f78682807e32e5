func.func @holds(
    %a: tensor<i1> {example.value = dense<true> : tensor<i1>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.if"(%a) ({
    %r = stablehlo.abs %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.negate %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }) : (tensor<i1>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @fails(
    %a: tensor<i1> {example.value = dense<false> : tensor<i1>},
    %b: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[2.5, 0.5, -0.0, -0.75, -3.0]> : tensor<5xf32>}) {
  %0 = "stablehlo.if"(%a) ({
    %r = stablehlo.abs %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }, {
    %r = stablehlo.negate %b : tensor<5xf32>
    stablehlo.return %r : tensor<5xf32>
  }) : (tensor<i1>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
