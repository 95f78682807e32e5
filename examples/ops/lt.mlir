// Less, equal, greater and unordered.
func.func @values(
    %x: tensor<4xf32> {example.value = dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>},
    %y: tensor<4xf32> {example.value = dense<[2.0, 2.0, 2.0, 0x7FC00000]> : tensor<4xf32>})
    -> (tensor<4xi1> {example.value = dense<[true, false, false, false]> : tensor<4xi1>}) {
  %0 = "ttir.lt"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// Unsigned integers compare as such, and truth may be a float.
func.func @unsigned(
    %x: tensor<2xui32> {example.value = dense<[1, 4294967295]> : tensor<2xui32>},
    %y: tensor<2xui32> {example.value = dense<[4294967295, 1]> : tensor<2xui32>})
    -> (tensor<2xbf16> {example.value = dense<[1.0, 0.0]> : tensor<2xbf16>}) {
  %0 = "ttir.lt"(%x, %y) : (tensor<2xui32>, tensor<2xui32>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}
