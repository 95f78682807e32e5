// The mean of each column.
func.func @columns(%x: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>})
    -> (tensor<1x3xf32> {example.value = dense<[[2.5, 3.5, 4.5]]> : tensor<1x3xf32>}) {
  %0 = "ttir.mean"(%x) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// An integer mean is exact, and is cut toward zero.
func.func @integers(%x: tensor<2x2xi32> {example.value = dense<[[2147483647, 2147483645], [-3, -4]]> : tensor<2x2xi32>})
    -> (tensor<2xi32> {example.value = dense<[2147483646, -3]> : tensor<2xi32>}) {
  %0 = "ttir.mean"(%x) <{dim_arg = [-1 : i32], keep_dim = false}> : (tensor<2x2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
