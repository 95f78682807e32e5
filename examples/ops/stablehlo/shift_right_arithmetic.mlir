// An amount outside the width shifts every bit out.
func.func @values(
    %a: tensor<5xi8> {example.value = dense<[1, -100, 100, -100, -1]> : tensor<5xi8>},
    %b: tensor<5xi8> {example.value = dense<[3, 2, 2, 8, -1]> : tensor<5xi8>})
    -> (tensor<5xi8> {example.value = dense<[0, -25, 25, -1, -1]> : tensor<5xi8>}) {
  %0 = "stablehlo.shift_right_arithmetic"(%a, %b) : (tensor<5xi8>, tensor<5xi8>) -> tensor<5xi8>
  return %0 : tensor<5xi8>
}

// The highest bit of an unsigned integer is its sign here.
func.func @unsigned(
    %a: tensor<2xui8> {example.value = dense<[200, 100]> : tensor<2xui8>},
    %b: tensor<2xui8> {example.value = dense<[2, 2]> : tensor<2xui8>})
    -> (tensor<2xui8> {example.value = dense<[242, 25]> : tensor<2xui8>}) {
  %0 = "stablehlo.shift_right_arithmetic"(%a, %b) : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}
