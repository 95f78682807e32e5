func.func @values(
    %query: tensor<1x1x2x2xf32> {example.value = dense<[[[[-1.75, -1.75], [-1.0, -0.25]]]]> : tensor<1x1x2x2xf32>},
    %key: tensor<2x1x2x2xf32> {example.value = dense<[[[[1.0, -1.0], [1.25, 1.25]]], [[[-1.5, 0.0], [0.25, 2.0]]]]> :
        tensor<2x1x2x2xf32>},
    %pages: tensor<1x2xsi32> {example.value = dense<[[1, 0]]> : tensor<1x2xsi32>},
    %position: tensor<1xsi32> {example.value = dense<[2]> : tensor<1xsi32>})
    -> (tensor<1x1x2x1xf32> {example.value = dense<[[[[-1.150428], [-0.8848254]]]]> : tensor<1x1x2x1xf32>}) {
  %0 = "ttnn.paged_flash_multi_latent_attention_decode"(%query, %key, %pages, %position) <{head_dim_v = 1 : ui32,
      operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 0>}> : (tensor<1x1x2x2xf32>, tensor<2x1x2x2xf32>,
      tensor<1x2xsi32>, tensor<1xsi32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
