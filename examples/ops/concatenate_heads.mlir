// Each position's heads, side by side.
func.func @two_heads(
    %x: tensor<1x2x2x2xi32> {example.value = dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]> : tensor<1x2x2x2xi32>})
    -> (tensor<1x2x4xi32> {example.value = dense<[[[1, 2, 5, 6], [3, 4, 7, 8]]]> : tensor<1x2x4xi32>}) {
  %0 = "ttir.concatenate_heads"(%x)
      : (tensor<1x2x2x2xi32>) -> tensor<1x2x4xi32>
  return %0 : tensor<1x2x4xi32>
}
