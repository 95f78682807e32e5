func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[1.999593, 1.5204998, 1.0, 0.28884438, 2.2090497e-05]> : tensor<5xf32>}) {
  %0 = "chlo.erfc"(%a) : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
