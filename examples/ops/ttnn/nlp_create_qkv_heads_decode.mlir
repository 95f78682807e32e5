func.func @values(
    %x: tensor<1x1x2x8xf32> {example.value = dense<[[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0,
        12.0, 13.0, 14.0, 15.0]]]]> : tensor<1x1x2x8xf32>})
    -> (tensor<1x2x2x2xf32> {example.value = dense<[[[[0.0, 1.0], [2.0, 3.0]], [[8.0, 9.0], [10.0, 11.0]]]]> :
        tensor<1x2x2x2xf32>}, tensor<1x2x1x2xf32> {example.value = dense<[[[[4.0, 5.0]], [[12.0, 13.0]]]]> :
        tensor<1x2x1x2xf32>}, tensor<1x2x1x2xf32> {example.value = dense<[[[[6.0, 7.0]], [[14.0, 15.0]]]]> :
        tensor<1x2x1x2xf32>}) {
  %0:3 = "ttnn.nlp_create_qkv_heads_decode"(%x) <{num_heads = 2 : ui32, num_kv_heads = 1 : ui32}> :
      (tensor<1x1x2x8xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x1x2xf32>, tensor<1x2x1x2xf32>)
  return %0#0, %0#1, %0#2 : tensor<1x2x2x2xf32>, tensor<1x2x1x2xf32>, tensor<1x2x1x2xf32>
}

func.func @second_user(
    %x: tensor<1x1x2x8xf32> {example.value = dense<[[[[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0,
        12.0, 13.0, 14.0, 15.0]]]]> : tensor<1x1x2x8xf32>},
    %offset: tensor<1xui32> {example.value = dense<[1]> : tensor<1xui32>})
    -> (tensor<1x1x2x2xf32> {example.value = dense<[[[[8.0, 9.0], [10.0, 11.0]]]]> : tensor<1x1x2x2xf32>},
        tensor<1x1x1x2xf32> {example.value = dense<[[[[12.0, 13.0]]]]> : tensor<1x1x1x2xf32>}, tensor<1x1x1x2xf32>
        {example.value = dense<[[[[14.0, 15.0]]]]> : tensor<1x1x1x2xf32>}) {
  %0:3 = "ttnn.nlp_create_qkv_heads_decode"(%x, %offset) <{num_heads = 2 : ui32, num_kv_heads = 1 : ui32, slice_size =
      1 : ui32}> : (tensor<1x1x2x8xf32>, tensor<1xui32>) -> (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>,
      tensor<1x1x1x2xf32>)
  return %0#0, %0#1, %0#2 : tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>, tensor<1x1x1x2xf32>
}
