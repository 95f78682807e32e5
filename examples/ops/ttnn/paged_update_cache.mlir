func.func @values(
    %cache: tensor<2x1x3x1xf32> {example.value = dense<[[[[0.0], [1.0], [2.0]]], [[[3.0], [4.0], [5.0]]]]> :
        tensor<2x1x3x1xf32>},
    %tokens: tensor<1x1x1x1xf32> {example.value = dense<[[[[10.0]]]]> : tensor<1x1x1x1xf32>},
    %position: tensor<1xsi32> {example.value = dense<[4]> : tensor<1xsi32>},
    %pages: tensor<1x2xsi32> {example.value = dense<[[1, 0]]> : tensor<1x2xsi32>})
    -> (tensor<2x1x3x1xf32> {example.value = dense<[[[[0.0], [10.0], [2.0]]], [[[3.0], [4.0], [5.0]]]]> :
        tensor<2x1x3x1xf32>}) {
  "ttnn.paged_update_cache"(%cache, %tokens, %position, %pages) : (tensor<2x1x3x1xf32>, tensor<1x1x1x1xf32>,
      tensor<1xsi32>, tensor<1x2xsi32>) -> ()
  return %cache : tensor<2x1x3x1xf32>
}
