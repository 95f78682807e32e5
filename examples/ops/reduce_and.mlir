// Logical, not bitwise: 1 and 2 are both true.
func.func @rows(%x: tensor<3x2xi32> {example.value = dense<[[1, 2], [0, 4], [0, 0]]> : tensor<3x2xi32>})
    -> (tensor<3xi32> {example.value = dense<[1, 0, 0]> : tensor<3xi32>}) {
  %0 = "ttir.reduce_and"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x2xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
