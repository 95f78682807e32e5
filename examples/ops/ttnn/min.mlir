func.func @values(
    %x: tensor<2x2x3xf32> {example.value = dense<[[[1.75, -2.0, 0.0], [1.25, -1.5, 1.25]], [[-1.5, -0.25, 1.25],
        [-0.75, -0.75, -1.0]]]> : tensor<2x2x3xf32>})
    -> (tensor<1x2x1xf32> {example.value = dense<[[[-2.0], [-1.5]]]> : tensor<1x2x1xf32>}) {
  %0 = "ttnn.min"(%x) <{dim_arg = [0 : i32, -1 : i32], keep_dim = true}> : (tensor<2x2x3xf32>) -> tensor<1x2x1xf32>
  return %0 : tensor<1x2x1xf32>
}
