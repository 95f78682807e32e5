// What is kept is scaled.
func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-5.0, -1.0, 0.0, 1.5, 6.0]> : tensor<5xf32>}) {
  %0 = "ttnn.dropout"(%x) <{prob = 0.0 : f32, scale = 2.0 : f32}> : (tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
