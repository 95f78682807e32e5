// Every other column of the last row.
func.func @strided(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<1x2xi32> {example.value = dense<[[4, 6]]> : tensor<1x2xi32>}) {
  %0 = "ttir.slice_static"(%x) <{begins = [-1 : i32, 0 : i32], ends = [2 : i32, 3 : i32], step = [1 : i32, 2 : i32]}>
      : (tensor<2x3xi32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

// A negative step also stops before the end.
func.func @backwards(%x: tensor<8xi32> {example.value = dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>})
    -> (tensor<2xi32> {example.value = dense<[17, 14]> : tensor<2xi32>}) {
  %0 = "ttir.slice_static"(%x) <{begins = [-1 : i32], ends = [1 : i32], step = [-3 : i32]}>
      : (tensor<8xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// An empty range may lie outside the dimension.
func.func @empty(%x: tensor<4xf32>) -> (tensor<0xf32> {example.value = dense<> : tensor<0xf32>}) {
  %0 = "ttir.slice_static"(%x) <{begins = [9 : i32], ends = [9 : i32], step = [1 : i32]}>
      : (tensor<4xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}
