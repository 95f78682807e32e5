// Parts may differ in width, and may be empty.
func.func @columns(
    %x: tensor<2x1xi32> {example.value = dense<[[1], [2]]> : tensor<2x1xi32>},
    %y: tensor<2x0xi32> {example.value = dense<> : tensor<2x0xi32>},
    %z: tensor<2x2xi32> {example.value = dense<[[3, 4], [5, 6]]> : tensor<2x2xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[1, 3, 4], [2, 5, 6]]> : tensor<2x3xi32>}) {
  %0 = "ttir.concat"(%x, %y, %z) <{dim = 1 : si32}>
      : (tensor<2x1xi32>, tensor<2x0xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
