// With one candidate, the best token is drawn.
func.func @values(
    %logits: tensor<2x3xf32> {example.value = dense<[[0.5, 2.0, -1.0], [3.0, 0.0, 1.0]]> : tensor<2x3xf32>},
    %tokens: tensor<2x3xsi32> {example.value = dense<[[7, 8, 9], [4, 5, 6]]> : tensor<2x3xsi32>},
    %k: tensor<2xui32> {example.value = dense<[1, 1]> : tensor<2xui32>},
    %p: tensor<2xf32> {example.value = dense<[1.0, 1.0]> : tensor<2xf32>},
    %temperature: tensor<2xf32> {example.value = dense<[1.0, 1.0]> : tensor<2xf32>})
    -> (tensor<2xsi32> {example.value = dense<[8, 4]> : tensor<2xsi32>}) {
  %0 = "ttnn.sampling"(%logits, %tokens, %k, %p, %temperature) : (tensor<2x3xf32>, tensor<2x3xsi32>, tensor<2xui32>,
      tensor<2xf32>, tensor<2xf32>) -> tensor<2xsi32>
  return %0 : tensor<2xsi32>
}

// The form that the kernel takes.
func.func @rank_four(
    %logits: tensor<1x1x2x3xf32> {example.value = dense<[[[[0.5, 2.0, -1.0], [3.0, 0.0, 1.0]]]]> :
        tensor<1x1x2x3xf32>},
    %tokens: tensor<1x1x2x3xsi32> {example.value = dense<[[[[7, 8, 9], [4, 5, 6]]]]> : tensor<1x1x2x3xsi32>},
    %k: tensor<2xui32> {example.value = dense<[1, 1]> : tensor<2xui32>},
    %p: tensor<2xf32> {example.value = dense<[1.0, 1.0]> : tensor<2xf32>},
    %temperature: tensor<2xf32> {example.value = dense<[1.0, 1.0]> : tensor<2xf32>})
    -> (tensor<1x1x1x2xui32> {example.value = dense<[[[[8, 4]]]]> : tensor<1x1x1x2xui32>}) {
  %0 = "ttnn.sampling"(%logits, %tokens, %k, %p, %temperature) : (tensor<1x1x2x3xf32>, tensor<1x1x2x3xsi32>,
      tensor<2xui32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x1x1x2xui32>
  return %0 : tensor<1x1x1x2xui32>
}
