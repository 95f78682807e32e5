func.func @values(
    %a: tensor<4xf32> {example.value = dense<[1.0, 0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<4xf32>})
    -> (tensor<4xi1> {example.value = dense<[false, false, true, false]> : tensor<4xi1>}) {
  %0 = "chlo.is_neg_inf"(%a) : (tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}
