func.func @values(
    %cache: tensor<2x1x3x1xf32> {example.value = dense<[[[[0.0], [1.0], [2.0]]], [[[3.0], [4.0], [5.0]]]]> :
        tensor<2x1x3x1xf32>},
    %tokens: tensor<1x1x2x1xf32> {example.value = dense<[[[[10.0], [20.0]]]]> : tensor<1x1x2x1xf32>})
    -> (tensor<2x1x3x1xf32> {example.value = dense<[[[[0.0], [1.0], [2.0]]], [[[10.0], [20.0], [5.0]]]]> :
        tensor<2x1x3x1xf32>}) {
  "ttnn.fill_cache"(%cache, %tokens) <{batch_offset = 1 : i32}> : (tensor<2x1x3x1xf32>, tensor<1x1x2x1xf32>) -> ()
  return %cache : tensor<2x1x3x1xf32>
}
