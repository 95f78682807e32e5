func.func @values(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[1.0, -1.25], [-1.5, -2.0]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<2x1x2x2xf32> {example.value = dense<[[[[1.0, -1.0], [1.25, 1.25]]], [[[-1.5, 0.0], [0.25, 2.0]]]]> :
        tensor<2x1x2x2xf32>},
    %value: tensor<2x1x2x2xf32> {example.value = dense<[[[[-1.5, 0.5], [1.75, 2.0]]], [[[0.75, 0.75], [-0.75, 1.0]]]]>
        : tensor<2x1x2x2xf32>},
    %pages: tensor<1x2xsi32> {example.value = dense<[[1, 0]]> : tensor<1x2xsi32>},
    %start: tensor<1xsi32> {example.value = dense<[2]> : tensor<1xsi32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.329295, 0.534518], [0.2476282, 0.7051606]]]]> :
        tensor<1x1x2x2xf32>}) {
  %0 = "ttnn.chunked_scaled_dot_product_attention"(%query, %key, %value, %pages, %start) : (tensor<1x1x2x2xf32>,
      tensor<2x1x2x2xf32>, tensor<2x1x2x2xf32>, tensor<1x2xsi32>, tensor<1xsi32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}
