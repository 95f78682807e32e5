// Kept elements are scaled, even if none is dropped.
func.func @keeps_all(%x: tensor<2xf32> {example.value = dense<[1.0, -2.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[3.0, -6.0]> : tensor<2xf32>}) {
  %0 = "ttir.dropout"(%x) <{scale = 3.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// With probability 1, nothing is left.
func.func @drops_all(%x: tensor<2xf32> {example.value = dense<[1.0, 0x7F800000]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[0.0, 0.0]> : tensor<2xf32>}) {
  %0 = "ttir.dropout"(%x) <{prob = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Every backend drops the same elements.
func.func @drops_half(%x: tensor<32xf32>)
    -> (tensor<32xf32>) {
  %0 = "ttir.dropout"(%x) <{prob = 0.5 : f32, scale = 2.0 : f32, seed = 3 : ui32}>
      : (tensor<32xf32>) -> tensor<32xf32>
  return %0 : tensor<32xf32>
}
