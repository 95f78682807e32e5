// An amount outside the width shifts every bit out.
func.func @values(
    %a: tensor<5xi8> {example.value = dense<[1, -100, 100, -100, -1]> : tensor<5xi8>},
    %b: tensor<5xi8> {example.value = dense<[3, 2, 2, 8, -1]> : tensor<5xi8>})
    -> (tensor<5xi8> {example.value = dense<[8, 112, -112, 0, 0]> : tensor<5xi8>}) {
  %0 = "stablehlo.shift_left"(%a, %b) : (tensor<5xi8>, tensor<5xi8>) -> tensor<5xi8>
  return %0 : tensor<5xi8>
}
