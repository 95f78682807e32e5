// Two query heads, a key head and a value head, each one column wide.
func.func @fused(
    %x: tensor<1x2x4xi32> {example.value = dense<[[[1, 2, 3, 4], [5, 6, 7, 8]]]> : tensor<1x2x4xi32>})
    -> (tensor<1x2x2x1xi32> {example.value = dense<[[[[1], [5]], [[2], [6]]]]> : tensor<1x2x2x1xi32>},
    tensor<1x1x1x2xi32> {example.value = dense<[[[[3, 7]]]]> : tensor<1x1x1x2xi32>},
    tensor<1x1x2x1xi32> {example.value = dense<[[[[4], [8]]]]> : tensor<1x1x2x1xi32>}) {
  %0:3 = "ttir.split_query_key_value_and_split_heads"(%x) <{num_heads = 2 : ui32, num_kv_heads = 1 : ui32, transpose_key = true}>
      : (tensor<1x2x4xi32>) -> (tensor<1x2x2x1xi32>, tensor<1x1x1x2xi32>, tensor<1x1x2x1xi32>)
  return %0#0, %0#1, %0#2 : tensor<1x2x2x1xi32>, tensor<1x1x1x2xi32>, tensor<1x1x2x1xi32>
}
