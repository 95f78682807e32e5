// The order of the elements stays, and -1 takes what is left.
func.func @rows(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<3x2xi32> {example.value = dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>}) {
  %0 = "ttir.reshape"(%x) <{shape = [-1 : i32, 2 : i32]}> : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
