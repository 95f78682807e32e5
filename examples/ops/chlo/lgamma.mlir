func.func @values(
    %a: tensor<7xf32> {example.value = dense<[-2.25, -1.0, 0.3, 1.0, 2.0, 4.5, 12.0]> : tensor<7xf32>})
    -> (tensor<7xf32> {example.value = dense<[0.5555015, 0x7F800000, 1.0957979, 0.0, 0.0, 2.4537365, 17.502308]> :
        tensor<7xf32>}) {
  %0 = "chlo.lgamma"(%a) : (tensor<7xf32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

func.func @doubles(
    %a: tensor<7xf64> {example.value = dense<[-2.25, -1.0, 0.30000001192092896, 1.0, 2.0, 4.5, 12.0]> :
        tensor<7xf64>})
    -> (tensor<7xf64> {example.value = dense<[0.5555015450206474, 0x7FF0000000000000, 1.095797953064734, 0.0, 0.0,
        2.4537365708424423, 17.502307845873887]> : tensor<7xf64>}) {
  %0 = "chlo.lgamma"(%a) : (tensor<7xf64>) -> tensor<7xf64>
  return %0 : tensor<7xf64>
}
