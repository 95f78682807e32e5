func.func @values(
    %x: tensor<2x2x3xf32> {example.value = dense<[[[1.75, -2.0, 0.0], [1.25, -1.5, 1.25]], [[-1.5, -0.25, 1.25],
        [-0.75, -0.75, -1.0]]]> : tensor<2x2x3xf32>})
    -> (tensor<3x2x2xf32> {example.value = dense<[[[1.75, -1.5], [1.25, -0.75]], [[-2.0, -0.25], [-1.5, -0.75]],
        [[0.0, 1.25], [1.25, -1.0]]]> : tensor<3x2x2xf32>}) {
  %0 = "ttnn.transpose"(%x) <{dim0 = 0 : si32, dim1 = -1 : si32}> : (tensor<2x2x3xf32>) -> tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}
