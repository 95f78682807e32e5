// The whole tensor is tiled.
func.func @tiles(%x: tensor<1x2xi32> {example.value = dense<[[1, 2]]> : tensor<1x2xi32>})
    -> (tensor<2x4xi32> {example.value = dense<[[1, 2, 1, 2], [1, 2, 1, 2]]> : tensor<2x4xi32>}) {
  %0 = "ttir.repeat"(%x) <{repeat_dimensions = array<i64: 2, 2>}> : (tensor<1x2xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
