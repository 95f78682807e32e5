// log 2, and a tiny argument, which log(1 + x) would lose.
func.func @values(%x: tensor<2xf32> {example.value = dense<[1.0, 1.0e-10]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[0.69314718, 1.0e-10]> : tensor<2xf32>}) {
  %0 = "ttir.log1p"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
