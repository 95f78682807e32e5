// The weights have a row for each output.
func.func @layer(
    %x: tensor<2x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>},
    %y: tensor<2x2xf32> {example.value = dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>},
    %z: tensor<2xf32> {example.value = dense<[100.0, 200.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[117.0, 223.0], [139.0, 253.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.linear"(%x, %y, %z) <{transpose_b = true}>
      : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// The product, 257, is not rounded to bf16 before the bias is added.
func.func @rounds_once(
    %x: tensor<1x2xbf16> {example.value = dense<[[256.0, 1.0]]> : tensor<1x2xbf16>},
    %y: tensor<2x1xbf16> {example.value = dense<[[1.0], [1.0]]> : tensor<2x1xbf16>},
    %z: tensor<1xbf16> {example.value = dense<[1.0]> : tensor<1xbf16>})
    -> (tensor<1x1xbf16> {example.value = dense<[[258.0]]> : tensor<1x1xbf16>}) {
  %0 = "ttir.linear"(%x, %y, %z) : (tensor<1x2xbf16>, tensor<2x1xbf16>, tensor<1xbf16>) -> tensor<1x1xbf16>
  return %0 : tensor<1x1xbf16>
}
