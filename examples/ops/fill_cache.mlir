// The first two positions of user 1.
func.func @second_user(%cache: tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0]]], [[[4.0], [5.0], [6.0]]]]> : tensor<2x1x3x1xbf16>},
    %tokens: tensor<1x1x2x1xbf16> {example.value = dense<[[[[10.0], [20.0]]]]> : tensor<1x1x2x1xbf16>})
    -> (tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0]]], [[[10.0], [20.0], [6.0]]]]> : tensor<2x1x3x1xbf16>}) {
  "ttir.fill_cache"(%cache, %tokens) <{batch_offset = 1 : i32}>
      : (tensor<2x1x3x1xbf16>, tensor<1x1x2x1xbf16>) -> ()
  return %cache : tensor<2x1x3x1xbf16>
}
