// Less, equal, greater and unordered.
func.func @values(
    %x: tensor<4xf32> {example.value = dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>},
    %y: tensor<4xf32> {example.value = dense<[2.0, 2.0, 2.0, 0x7FC00000]> : tensor<4xf32>})
    -> (tensor<4xi1> {example.value = dense<[false, true, false, false]> : tensor<4xi1>}) {
  %0 = "ttir.eq"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}
