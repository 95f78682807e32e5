func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.25, 0.3, 1.0, 4.5, 100.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[4.1585836, -3.5025241, -0.5772157, 1.388871, 4.600162]> :
        tensor<5xf32>}) {
  %0 = "chlo.digamma"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

func.func @doubles(
    %a: tensor<5xf64> {example.value = dense<[-2.25, 0.30000001192092896, 1.0, 4.5, 100.0]> : tensor<5xf64>})
    -> (tensor<5xf64> {example.value = dense<[4.158583564657972, -3.5025240762240175, -0.5772156649015329,
        1.388870926359529, 4.600161852738088]> : tensor<5xf64>}) {
  %0 = "chlo.digamma"(%a) : (tensor<5xf64>) -> tensor<5xf64>
  return %0 : tensor<5xf64>
}
