func.func @values(
    %x: tensor<1x2x2x2xf32> {example.value = dense<[[[[0.0, 1.0], [2.0, 3.0]], [[4.0, 5.0], [6.0, 7.0]]]]> :
        tensor<1x2x2x2xf32>})
    -> (tensor<1x2x4xf32> {example.value = dense<[[[0.0, 1.0, 4.0, 5.0], [2.0, 3.0, 6.0, 7.0]]]> : tensor<1x2x4xf32>}) {
  %0 = "ttnn.concatenate_heads"(%x) : (tensor<1x2x2x2xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}
