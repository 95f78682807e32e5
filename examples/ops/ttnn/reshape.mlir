func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>})
    -> (tensor<3x2xf32> {example.value = dense<[[1.5, -1.25], [-2.0, -0.75], [-1.0, 1.5]]> : tensor<3x2xf32>}) {
  %0 = "ttnn.reshape"(%x) <{shape = [3 : i32, 2 : i32]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
