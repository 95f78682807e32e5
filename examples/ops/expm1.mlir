// e - 1, and a tiny argument, which exp(x) - 1 would lose.
func.func @values(%x: tensor<2xf32> {example.value = dense<[1.0, 1.0e-10]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[1.7182818, 1.0e-10]> : tensor<2xf32>}) {
  %0 = "ttir.expm1"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
