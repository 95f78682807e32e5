// The values take the output's element type.
func.func @converts(%x: tensor<2xf32> {example.value = dense<[1.0, 257.0]> : tensor<2xf32>})
    -> (tensor<2xbf16> {example.value = dense<[1.0, 256.0]> : tensor<2xbf16>}) {
  %out = ttir.empty() : tensor<2xbf16>
  %0 = ttir.to_layout %x, %out : tensor<2xf32> into tensor<2xbf16> -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// A layout that changes the shape has no golden.
func.func @shards(%x: tensor<4xf32>)
    -> (tensor<2x2xf32>) attributes {example.error = "device layouts are not simulated"} {
  %out = ttir.empty() : tensor<2x2xf32>
  %0 = ttir.to_layout %x, %out : tensor<4xf32> into tensor<2x2xf32> -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
