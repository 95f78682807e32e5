// User 1 owns blocks 2 and 0, in that order.
func.func @second_user(%cache: tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>},
    %tokens: tensor<1x1x3x1xbf16> {example.value = dense<[[[[10.0], [20.0], [30.0]]]]> : tensor<1x1x3x1xbf16>},
    %pages: tensor<2x2xi32> {example.value = dense<[[1, 1], [2, 0]]> : tensor<2x2xi32>},
    %users: tensor<1xi32> {example.value = dense<[1]> : tensor<1xi32>})
    -> (tensor<3x1x2x1xbf16> {example.value = dense<[[[[30.0], [2.0]]], [[[3.0], [4.0]]], [[[10.0], [20.0]]]]> : tensor<3x1x2x1xbf16>}) {
  "ttir.paged_fill_cache"(%cache, %tokens, %pages, %users)
      : (tensor<3x1x2x1xbf16>, tensor<1x1x3x1xbf16>, tensor<2x2xi32>, tensor<1xi32>) -> ()
  return %cache : tensor<3x1x2x1xbf16>
}

// The page table has no row 2, so nothing changes.
func.func @unknown_user(%cache: tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>},
    %tokens: tensor<1x1x3x1xbf16> {example.value = dense<[[[[10.0], [20.0], [30.0]]]]> : tensor<1x1x3x1xbf16>},
    %pages: tensor<2x2xi32> {example.value = dense<[[1, 1], [2, 0]]> : tensor<2x2xi32>},
    %users: tensor<1xi32> {example.value = dense<[2]> : tensor<1xi32>})
    -> (tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>}) {
  "ttir.paged_fill_cache"(%cache, %tokens, %pages, %users)
      : (tensor<3x1x2x1xbf16>, tensor<1x1x3x1xbf16>, tensor<2x2xi32>, tensor<1xi32>) -> ()
  return %cache : tensor<3x1x2x1xbf16>
}
