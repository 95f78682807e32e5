// A negative dim counts from the end of the result.
func.func @last(%x: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>})
    -> (tensor<2x1xi32> {example.value = dense<[[1], [2]]> : tensor<2x1xi32>}) {
  %0 = "ttir.unsqueeze"(%x) <{dim = -1 : si32}> : (tensor<2xi32>) -> tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}
