// Each row's elements, added up.
func.func @rows(%x: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>})
    -> (tensor<2xf32> {example.value = dense<[6.0, 15.0]> : tensor<2xf32>}) {
  %0 = "ttir.sum"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Without dim_arg, every dimension is reduced.
func.func @all(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<1x1xi32> {example.value = dense<[[21]]> : tensor<1x1xi32>}) {
  %0 = "ttir.sum"(%x) <{keep_dim = true}> : (tensor<2x3xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

// An empty dim_arg reduces none.
func.func @none(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}) {
  %0 = "ttir.sum"(%x) <{dim_arg = [], keep_dim = false}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// The total is rounded once: in bf16, 256 + 1 would stay 256.
func.func @rounds_once(%x: tensor<3xbf16> {example.value = dense<[256.0, 1.0, 1.0]> : tensor<3xbf16>})
    -> (tensor<bf16> {example.value = dense<258.0> : tensor<bf16>}) {
  %0 = "ttir.sum"(%x) <{keep_dim = false}> : (tensor<3xbf16>) -> tensor<bf16>
  return %0 : tensor<bf16>
}
