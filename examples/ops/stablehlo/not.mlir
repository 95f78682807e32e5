// Only the bits of the declared width count.
func.func @values(
    %a: tensor<5xi8> {example.value = dense<[0, 1, -1, 40, -128]> : tensor<5xi8>})
    -> (tensor<5xi8> {example.value = dense<[-1, -2, 0, -41, 127]> : tensor<5xi8>}) {
  %0 = "stablehlo.not"(%a) : (tensor<5xi8>) -> tensor<5xi8>
  return %0 : tensor<5xi8>
}

func.func @wide(
    %a: tensor<4xui64> {example.value = dense<[0, 1, 9223372036854775808, 1099511627781]> : tensor<4xui64>})
    -> (tensor<4xui64> {example.value = dense<[18446744073709551615, 18446744073709551614, 9223372036854775807,
        18446742974197923834]> : tensor<4xui64>}) {
  %0 = "stablehlo.not"(%a) : (tensor<4xui64>) -> tensor<4xui64>
  return %0 : tensor<4xui64>
}

func.func @booleans(
    %a: tensor<2xi1> {example.value = dense<[true, false]> : tensor<2xi1>})
    -> (tensor<2xi1> {example.value = dense<[false, true]> : tensor<2xi1>}) {
  %0 = "stablehlo.not"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
