func.func @values(
    %a: tensor<7xf32> {example.value = dense<[-1.0, -0.999999, -0.5, 0.0, 0.001, 0.75, 2.0]> : tensor<7xf32>})
    -> (tensor<7xf32> {example.value = dense<[0xFF800000, -3.4570746, -0.47693628, 0.0, 0.0008862272, 0.8134198,
        0x7FC00000]> : tensor<7xf32>}) {
  %0 = "chlo.erf_inv"(%a) : (tensor<7xf32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

func.func @doubles(
    %a: tensor<7xf64> {example.value = dense<[-1.0, -0.9999989867210388, -0.5, 0.0, 0.0010000000474974513, 0.75,
        2.0]> : tensor<7xf64>})
    -> (tensor<7xf64> {example.value = dense<[0xFFF0000000000000, -3.4570747260359505, -0.4769362762044699, 0.0,
        0.0008862271995601053, 0.8134198475976184, 0x7FF8000000000000]> : tensor<7xf64>}) {
  %0 = "chlo.erf_inv"(%a) : (tensor<7xf64>) -> tensor<7xf64>
  return %0 : tensor<7xf64>
}
