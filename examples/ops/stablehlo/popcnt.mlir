// Only the bits of the declared width count.
func.func @values(
    %a: tensor<5xi8> {example.value = dense<[0, 1, -1, 40, -128]> : tensor<5xi8>})
    -> (tensor<5xi8> {example.value = dense<[0, 1, 8, 2, 1]> : tensor<5xi8>}) {
  %0 = "stablehlo.popcnt"(%a) : (tensor<5xi8>) -> tensor<5xi8>
  return %0 : tensor<5xi8>
}

func.func @wide(
    %a: tensor<4xui64> {example.value = dense<[0, 1, 9223372036854775808, 1099511627781]> : tensor<4xui64>})
    -> (tensor<4xui64> {example.value = dense<[0, 1, 1, 3]> : tensor<4xui64>}) {
  %0 = "stablehlo.popcnt"(%a) : (tensor<4xui64>) -> tensor<4xui64>
  return %0 : tensor<4xui64>
}
