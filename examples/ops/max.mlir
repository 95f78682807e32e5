// NaN wins.
func.func @rows(%x: tensor<2x2xf32> {example.value = dense<[[-3.0, -1.0], [0x7FC00000, 2.0]]> : tensor<2x2xf32>})
    -> (tensor<2xf32> {example.value = dense<[-1.0, 0x7FC00000]> : tensor<2xf32>}) {
  %0 = "ttir.max"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
