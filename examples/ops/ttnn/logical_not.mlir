func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xbf16> {example.value = dense<[0.0, 0.0, 1.0, 0.0, 0.0]> : tensor<5xbf16>}) {
  %0 = "ttnn.logical_not"(%x) : (tensor<5xf32>) -> tensor<5xbf16>
  return %0 : tensor<5xbf16>
}
