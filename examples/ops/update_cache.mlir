// Both users write position 1.
func.func @one_position(%cache: tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0]]], [[[4.0], [5.0], [6.0]]]]> : tensor<2x1x3x1xbf16>},
    %tokens: tensor<1x1x2x1xbf16> {example.value = dense<[[[[10.0], [20.0]]]]> : tensor<1x1x2x1xbf16>},
    %position: tensor<1xi32> {example.value = dense<[1]> : tensor<1xi32>})
    -> (tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [10.0], [3.0]]], [[[4.0], [20.0], [6.0]]]]> : tensor<2x1x3x1xbf16>}) {
  "ttir.update_cache"(%cache, %tokens, %position) <{batch_offset = 0 : i32}>
      : (tensor<2x1x3x1xbf16>, tensor<1x1x2x1xbf16>, tensor<1xi32>) -> ()
  return %cache : tensor<2x1x3x1xbf16>
}

// User 0 has no position 3, so its token is dropped.
func.func @out_of_range(%cache: tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0]]], [[[4.0], [5.0], [6.0]]]]> : tensor<2x1x3x1xbf16>},
    %tokens: tensor<1x1x2x1xbf16> {example.value = dense<[[[[10.0], [20.0]]]]> : tensor<1x1x2x1xbf16>},
    %positions: tensor<2xi32> {example.value = dense<[3, 2]> : tensor<2xi32>})
    -> (tensor<2x1x3x1xbf16> {example.value = dense<[[[[1.0], [2.0], [3.0]]], [[[4.0], [5.0], [20.0]]]]> : tensor<2x1x3x1xbf16>}) {
  "ttir.update_cache"(%cache, %tokens, %positions) <{batch_offset = 0 : i32}>
      : (tensor<2x1x3x1xbf16>, tensor<1x1x2x1xbf16>, tensor<2xi32>) -> ()
  return %cache : tensor<2x1x3x1xbf16>
}
