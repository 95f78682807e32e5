func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<2x5xf32> {example.value = dense<[[-2.5, -0.5, 0.0, 0.75, 3.0], [-2.5, -0.5, 0.0, 0.75, 3.0]]> :
        tensor<2x5xf32>}) {
  %0 = "stablehlo.broadcast"(%a) <{broadcast_sizes = array<i64: 2>}> : (tensor<5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
