func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>})
    -> (tensor<4x6xf32> {example.value = dense<[[1.5, -1.25, -2.0, 1.5, -1.25, -2.0], [-0.75, -1.0, 1.5, -0.75, -1.0,
        1.5], [1.5, -1.25, -2.0, 1.5, -1.25, -2.0], [-0.75, -1.0, 1.5, -0.75, -1.0, 1.5]]> : tensor<4x6xf32>}) {
  %0 = "ttnn.repeat"(%x) <{repeat_dims = #ttnn.shape<2x2>}> : (tensor<2x3xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
