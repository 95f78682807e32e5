// The matrix turns each run of its size, which on a device is 32.
func.func @values(
    %x: tensor<1x1x2x4xf32> {example.value = dense<[[[[1.0, -1.75, 0.75, -0.5], [-2.0, 1.0, 0.75, 1.25]]]]> :
        tensor<1x1x2x4xf32>},
    %cos: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.75, 1.0, 1.5, -1.75], [1.75, 1.75, 0.75, 1.25], [1.0, 1.5,
        1.75, 0.0]]]]> : tensor<1x1x3x4xf32>},
    %sin: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.25, 1.75, -0.75, -2.0], [-1.5, -2.0, -0.25, -2.0], [-1.0,
        -1.0, 1.0, -1.0]]]]> : tensor<1x1x3x4xf32>},
    %matrix: tensor<1x1x2x2xf32> {example.value = dense<[[[[0.0, 1.0], [-1.0, 0.0]]]]> : tensor<1x1x2x2xf32>})
    -> (tensor<1x1x2x4xf32> {example.value = dense<[[[[3.9375, 0.0, 0.75, -0.625], [-2.0, 5.75, 0.875, 0.0625]]]]> :
        tensor<1x1x2x4xf32>}) {
  %0 = "ttnn.rotary_embedding_llama"(%x, %cos, %sin, %matrix) : (tensor<1x1x2x4xf32>, tensor<1x1x3x4xf32>,
      tensor<1x1x3x4xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}
