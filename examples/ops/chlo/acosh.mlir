func.func @values(
    %a: tensor<5xf32> {example.value = dense<[0.0, 1.0, 1.001, 3.0, 1.0e+20]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[0xFFC00000, 0.0, 0.04471868, 1.7627472, 46.74485]> : tensor<5xf32>}) {
  %0 = "chlo.acosh"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
