// The values are the keys' first column, weighted 3/4 and 1/4 by the second.
func.func @keys_as_values(
    %query: tensor<1x1x1x2xf32> {example.value = dense<[[[[0.0, 1.0986123]]]]> : tensor<1x1x1x2xf32>},
    %key: tensor<2x1x1x2xf32> {example.value = dense<[[[[4.0, 0.0]]], [[[8.0, 1.0]]]]> : tensor<2x1x1x2xf32>},
    %pages: tensor<1x2xi32> {example.value = dense<[[1, 0]]> : tensor<1x2xi32>})
    -> (tensor<1x1x1x1xf32> {example.value = dense<[[[[7.0]]]]> : tensor<1x1x1x1xf32>}) {
  %0 = "ttir.paged_flash_multi_latent_attention_decode"(%query, %key, %pages) <{head_dim_v = 1 : ui32, scale = 1.0 : f32,
      operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 0, 0>}>
      : (tensor<1x1x1x2xf32>, tensor<2x1x1x2xf32>, tensor<1x2xi32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
