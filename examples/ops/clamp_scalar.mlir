// A bound is a float or an integer.
func.func @values(%x: tensor<3xf32> {example.value = dense<[-5.0, 0.5, 5.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[-1.5, 0.5, 2.0]> : tensor<3xf32>}) {
  %0 = "ttir.clamp_scalar"(%x) <{max = 2 : i32, min = -1.5 : f32}> : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
