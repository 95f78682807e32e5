// The first of ties wins, and NaN is largest.
func.func @rows(%x: tensor<2x3xf32> {example.value = dense<[[1.0, 7.0, 7.0], [0x7F800000, 0.0, 0x7FC00000]]> : tensor<2x3xf32>})
    -> (tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>}) {
  %0 = "ttir.argmax"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// Positions count in row-major order, however the dimensions are listed.
func.func @flattened(%x: tensor<2x3xi32> {example.value = dense<[[1, 2, 9], [4, 5, 6]]> : tensor<2x3xi32>})
    -> (tensor<i32> {example.value = dense<2> : tensor<i32>}) {
  %0 = "ttir.argmax"(%x) <{dim_arg = [1 : i32, 0 : i32], keep_dim = false}>
      : (tensor<2x3xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// Rows that repeat one row all give its position.
func.func @repeated(%x: tensor<1x2xi32> {example.value = dense<[[4, 9]]> : tensor<1x2xi32>})
    -> (tensor<3xi32> {example.value = dense<1> : tensor<3xi32>}) {
  %rows = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 3, 1>}> : (tensor<1x2xi32>) -> tensor<3x2xi32>
  %0 = "ttir.argmax"(%rows) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x2xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
