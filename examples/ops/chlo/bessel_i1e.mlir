func.func @values(
    %a: tensor<6xf32> {example.value = dense<[-30.0, -2.0, 0.0, 0.5, 19.0, 21.0]> : tensor<6xf32>})
    -> (tensor<6xf32> {example.value = dense<[-0.07191633, -0.21526928, 0.0, 0.1564208, 0.08968606, 0.0854776]> :
        tensor<6xf32>}) {
  %0 = "chlo.bessel_i1e"(%a) : (tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

func.func @doubles(
    %a: tensor<6xf64> {example.value = dense<[-30.0, -2.0, 0.0, 0.5, 19.0, 21.0]> : tensor<6xf64>})
    -> (tensor<6xf64> {example.value = dense<[-0.07191633059864755, -0.2152692892489377, 0.0, 0.15642080318487173,
        0.08968605682161496, 0.08547759644522977]> : tensor<6xf64>}) {
  %0 = "chlo.bessel_i1e"(%a) : (tensor<6xf64>) -> tensor<6xf64>
  return %0 : tensor<6xf64>
}
