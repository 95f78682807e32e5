// 12 is 1100 in binary, 10 is 1010, and -1 is all ones.
func.func @values(
    %x: tensor<2xi32> {example.value = dense<[12, -1]> : tensor<2xi32>},
    %y: tensor<2xi32> {example.value = dense<[10, 6]> : tensor<2xi32>})
    -> (tensor<2xi32> {example.value = dense<[14, -1]> : tensor<2xi32>}) {
  %0 = "ttir.bitwise_or"(%x, %y) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
