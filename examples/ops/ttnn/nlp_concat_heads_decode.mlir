// The third head is padding.
func.func @values(
    %x: tensor<1x2x3x1xf32> {example.value = dense<[[[[0.0], [1.0], [2.0]], [[3.0], [4.0], [5.0]]]]> :
        tensor<1x2x3x1xf32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[0.0, 1.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.nlp_concat_heads_decode"(%x) <{num_heads = 2 : ui32}> : (tensor<1x2x3x1xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// The users may be padded to a tile.
func.func @padded(
    %x: tensor<1x2x3x1xf32> {example.value = dense<[[[[0.0], [1.0], [2.0]], [[3.0], [4.0], [5.0]]]]> :
        tensor<1x2x3x1xf32>})
    -> (tensor<1x1x32x1xf32> {example.value = dense<[[[[0.0], [3.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0],
        [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0],
        [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0], [0.0]]]]> : tensor<1x1x32x1xf32>}) {
  %0 = "ttnn.nlp_concat_heads_decode"(%x) <{num_heads = 1 : ui32}> : (tensor<1x2x3x1xf32>) -> tensor<1x1x32x1xf32>
  return %0 : tensor<1x1x32x1xf32>
}
