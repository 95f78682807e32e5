// To an integer, toward zero.
func.func @truncates(%x: tensor<2xf32> {example.value = dense<[2.75, -2.75]> : tensor<2xf32>})
    -> (tensor<2xi32> {example.value = dense<[2, -2]> : tensor<2xi32>}) {
  %0 = "ttir.typecast"(%x) : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// To a narrower float, to nearest even.
func.func @rounds(%x: tensor<2xf32> {example.value = dense<[257.0, 259.0]> : tensor<2xf32>})
    -> (tensor<2xbf16> {example.value = dense<[256.0, 260.0]> : tensor<2xbf16>}) {
  %0 = "ttir.typecast"(%x) : (tensor<2xf32>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// To i1, anything but zero is true.
func.func @truth(%x: tensor<3xf32> {example.value = dense<[0.0, 0.5, 512.0]> : tensor<3xf32>})
    -> (tensor<3xi1> {example.value = dense<[false, true, true]> : tensor<3xi1>}) {
  %0 = "ttir.typecast"(%x) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}
