// A column and a row broadcast.
func.func @values(
    %x: tensor<2x1xf32> {example.value = dense<[[10.0], [20.0]]> : tensor<2x1xf32>},
    %y: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[11.0, 12.0], [21.0, 22.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.add"(%x, %y) : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Integers wrap.
func.func @wraps(
    %x: tensor<2xi8> {example.value = dense<[127, 1]> : tensor<2xi8>},
    %y: tensor<2xi8> {example.value = dense<[1, 2]> : tensor<2xi8>})
    -> (tensor<2xi8> {example.value = dense<[-128, 3]> : tensor<2xi8>}) {
  %0 = "ttir.add"(%x, %y) : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// From 256 on, bf16 holds only even numbers, and a tie goes to the even mantissa.
func.func @rounds(
    %x: tensor<2xbf16> {example.value = dense<[256.0, 258.0]> : tensor<2xbf16>},
    %y: tensor<2xbf16> {example.value = dense<[1.0, 1.0]> : tensor<2xbf16>})
    -> (tensor<2xbf16> {example.value = dense<[256.0, 260.0]> : tensor<2xbf16>}) {
  %0 = "ttir.add"(%x, %y) : (tensor<2xbf16>, tensor<2xbf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}
