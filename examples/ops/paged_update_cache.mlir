// Position 3 of user 0 is row 1 of block 0, and position 0 of user 1 is row 0 of block 1.
func.func @paged(%cache: tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>},
    %tokens: tensor<1x2x1x1xbf16> {example.value = dense<[[[[10.0]], [[20.0]]]]> : tensor<1x2x1x1xbf16>},
    %positions: tensor<2xi32> {example.value = dense<[3, 0]> : tensor<2xi32>},
    %pages: tensor<2x2xi32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>})
    -> (tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [10.0]]], [[[20.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>}) {
  "ttir.paged_update_cache"(%cache, %tokens, %positions, %pages)
      : (tensor<3x1x2x1xbf16>, tensor<1x2x1x1xbf16>, tensor<2xi32>, tensor<2x2xi32>) -> ()
  return %cache : tensor<3x1x2x1xbf16>
}

// User 0 writes past its pages, and the page of user 1 is no block, so nothing changes.
func.func @unmapped(%cache: tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>},
    %tokens: tensor<1x2x1x1xbf16> {example.value = dense<[[[[10.0]], [[20.0]]]]> : tensor<1x2x1x1xbf16>},
    %positions: tensor<2xi32> {example.value = dense<[4, 1]> : tensor<2xi32>},
    %pages: tensor<2x2xi32> {example.value = dense<[[2, 0], [-1, 1]]> : tensor<2x2xi32>})
    -> (tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>}) {
  "ttir.paged_update_cache"(%cache, %tokens, %positions, %pages)
      : (tensor<3x1x2x1xbf16>, tensor<1x2x1x1xbf16>, tensor<2xi32>, tensor<2x2xi32>) -> ()
  return %cache : tensor<3x1x2x1xbf16>
}

// Both users write block 0.
func.func @shared(%cache: tensor<3x1x2x1xbf16> {example.value = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>},
    %tokens: tensor<1x2x1x1xbf16> {example.value = dense<[[[[10.0]], [[20.0]]]]> : tensor<1x2x1x1xbf16>},
    %positions: tensor<2xi32> {example.value = dense<[1, 0]> : tensor<2xi32>})
    -> (tensor<3x1x2x1xbf16> {example.value = dense<[[[[20.0], [10.0]]], [[[3.0], [4.0]]], [[[5.0], [6.0]]]]> : tensor<3x1x2x1xbf16>}) {
  "ttir.paged_update_cache"(%cache, %tokens, %positions) <{share_cache = true}>
      : (tensor<3x1x2x1xbf16>, tensor<1x2x1x1xbf16>, tensor<2xi32>) -> ()
  return %cache : tensor<3x1x2x1xbf16>
}
