// Each row's elements, multiplied.
func.func @rows(%x: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>})
    -> (tensor<2xf32> {example.value = dense<[6.0, 120.0]> : tensor<2xf32>}) {
  %0 = "ttir.prod"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The product of nothing is 1.
func.func @nothing(%x: tensor<0xf32> {example.value = dense<> : tensor<0xf32>})
    -> (tensor<f32> {example.value = dense<1.0> : tensor<f32>}) {
  %0 = "ttir.prod"(%x) <{keep_dim = false}> : (tensor<0xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
