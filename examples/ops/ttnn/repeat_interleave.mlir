func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>})
    -> (tensor<2x6xf32> {example.value = dense<[[1.5, 1.5, -1.25, -1.25, -2.0, -2.0], [-0.75, -0.75, -1.0, -1.0, 1.5,
        1.5]]> : tensor<2x6xf32>}) {
  %0 = "ttnn.repeat_interleave"(%x) <{repeats = 2 : ui32, dim = 1 : si32}> : (tensor<2x3xf32>) -> tensor<2x6xf32>
  return %0 : tensor<2x6xf32>
}
