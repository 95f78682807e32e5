func.func @values(
    %a: tensor<4xi32> {example.value = dense<[2147483647, -2147483643, 2147483570, 3]> : tensor<4xi32>},
    %b: tensor<4xi32> {example.value = dense<[2147483647, 715827882, -2147483639, 4]> : tensor<4xi32>})
    -> (tensor<4xi32> {example.value = dense<[1073741823, -357913941, -1073741781, 0]> : tensor<4xi32>}) {
  %0 = "chlo.mulhi"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func @wide(
    %a: tensor<4xi64> {example.value = dense<[9223372036854775807, -9223372036854775803, 9223372036854775730, 3]> :
        tensor<4xi64>},
    %b: tensor<4xi64> {example.value = dense<[9223372036854775807, 3074457345618258602, -9223372036854775799, 4]> :
        tensor<4xi64>})
    -> (tensor<4xi64> {example.value = dense<[4611686018427387903, -1537228672809129301, -4611686018427387861, 0]> :
        tensor<4xi64>}) {
  %0 = "chlo.mulhi"(%a, %b) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}

func.func @unsigned(
    %a: tensor<4xui64> {example.value = dense<[18446744073709551615, 5, 18446744073709551538, 3]> : tensor<4xui64>},
    %b: tensor<4xui64> {example.value = dense<[18446744073709551615, 6148914691236517205, 9, 4]> : tensor<4xui64>})
    -> (tensor<4xui64> {example.value = dense<[18446744073709551614, 1, 8, 0]> : tensor<4xui64>}) {
  %0 = "chlo.mulhi"(%a, %b) : (tensor<4xui64>, tensor<4xui64>) -> tensor<4xui64>
  return %0 : tensor<4xui64>
}
