func.func @values(
    %x: tensor<4xf32> {example.value = dense<[1.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<4xf32>})
    -> (tensor<4xbf16> {example.value = dense<[1.0, 0.0, 0.0, 0.0]> : tensor<4xbf16>}) {
  %0 = "ttnn.isfinite"(%x) : (tensor<4xf32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}
