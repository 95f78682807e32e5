// At -log 2, exp(x) - 1 is -1 / 2.
func.func @values(%x: tensor<2xf32> {example.value = dense<[-0.69314718, 3.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[-4.0, 6.0]> : tensor<2xf32>}) {
  %0 = "ttir.selu"(%x) <{alpha = 4.0 : f32, scale = 2.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
