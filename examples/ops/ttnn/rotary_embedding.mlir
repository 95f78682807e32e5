// The tables may be longer than the input.
func.func @values(
    %x: tensor<1x1x2x4xf32> {example.value = dense<[[[[1.0, -1.75, 0.75, -0.5], [-2.0, 1.0, 0.75, 1.25]]]]> :
        tensor<1x1x2x4xf32>},
    %cos: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.75, 1.0, 1.5, -1.75], [1.75, 1.75, 0.75, 1.25], [1.0, 1.5,
        1.75, 0.0]]]]> : tensor<1x1x3x4xf32>},
    %sin: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.25, 1.75, -0.75, -2.0], [-1.5, -2.0, -0.25, -2.0], [-1.0,
        -1.0, 1.0, -1.0]]]]> : tensor<1x1x3x4xf32>})
    -> (tensor<1x1x2x4xf32> {example.value = dense<[[[[0.8125, -0.875, 0.375, 4.375], [-2.375, 4.25, 1.0625,
        -0.4375]]]]> : tensor<1x1x2x4xf32>}) {
  %0 = "ttnn.rotary_embedding"(%x, %cos, %sin) : (tensor<1x1x2x4xf32>, tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>) ->
      tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}

func.func @one_token(
    %x: tensor<1x1x2x4xf32> {example.value = dense<[[[[1.0, -1.75, 0.75, -0.5], [-2.0, 1.0, 0.75, 1.25]]]]> :
        tensor<1x1x2x4xf32>},
    %cos: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.75, 1.0, 1.5, -1.75], [1.75, 1.75, 0.75, 1.25], [1.0, 1.5,
        1.75, 0.0]]]]> : tensor<1x1x3x4xf32>},
    %sin: tensor<1x1x3x4xf32> {example.value = dense<[[[[1.25, 1.75, -0.75, -2.0], [-1.5, -2.0, -0.25, -2.0], [-1.0,
        -1.0, 1.0, -1.0]]]]> : tensor<1x1x3x4xf32>})
    -> (tensor<1x1x2x4xf32> {example.value = dense<[[[[1.75, -3.125, 2.3125, 1.75], [-1.25, 2.75, -0.6875, -1.0]]]]> :
        tensor<1x1x2x4xf32>}) {
  %0 = "ttnn.rotary_embedding"(%x, %cos, %sin) <{token_index = 2 : ui32}> : (tensor<1x1x2x4xf32>, tensor<1x1x3x4xf32>,
      tensor<1x1x3x4xf32>) -> tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}
