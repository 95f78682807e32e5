// The pages spell the values [4, 8, 3, 1], of which the queries average two and three.
func.func @second_chunk(
    %query: tensor<1x1x2x1xf32> {example.value = dense<0.0> : tensor<1x1x2x1xf32>},
    %key: tensor<2x1x2x1xf32> {example.value = dense<1.0> : tensor<2x1x2x1xf32>},
    %value: tensor<2x1x2x1xf32> {example.value = dense<[[[[3.0], [1.0]]], [[[4.0], [8.0]]]]> : tensor<2x1x2x1xf32>},
    %pages: tensor<1x2xi32> {example.value = dense<[[1, 0]]> : tensor<1x2xi32>},
    %start: tensor<1xi32> {example.value = dense<[1]> : tensor<1xi32>},
    %output: tensor<1x1x2x1xf32>)
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[6.0], [5.0]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttir.chunked_scaled_dot_product_attention"(%query, %key, %value, %pages, %start, %output)
      : (tensor<1x1x2x1xf32>, tensor<2x1x2x1xf32>, tensor<2x1x2x1xf32>, tensor<1x2xi32>, tensor<1xi32>, tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
