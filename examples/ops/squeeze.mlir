// A column becomes a vector.
func.func @last(%x: tensor<2x1xi32> {example.value = dense<[[1], [2]]> : tensor<2x1xi32>})
    -> (tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>}) {
  %0 = "ttir.squeeze"(%x) <{dim = -1 : si32}> : (tensor<2x1xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
