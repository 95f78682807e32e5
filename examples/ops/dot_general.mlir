// Row i of the left side times column i of the right.
func.func @batched(
    %x: tensor<2x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>},
    %y: tensor<2x2xf32> {example.value = dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>})
    -> (tensor<2xf32> {example.value = dense<[19.0, 50.0]> : tensor<2xf32>}) {
  %0 = "ttir.dot_general"(%x, %y) <{
    batch_dims_lhs = array<i64: 0>, contract_dims_lhs = array<i64: 1>,
    batch_dims_rhs = array<i64: 1>, contract_dims_rhs = array<i64: 0>}>
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// With nothing contracted, it is the outer product.
func.func @outer(
    %x: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>},
    %y: tensor<3xi32> {example.value = dense<[3, 4, 5]> : tensor<3xi32>})
    -> (tensor<2x3xi32> {example.value = dense<[[3, 4, 5], [6, 8, 10]]> : tensor<2x3xi32>}) {
  %0 = "ttir.dot_general"(%x, %y) <{
    batch_dims_lhs = array<i64>, contract_dims_lhs = array<i64>,
    batch_dims_rhs = array<i64>, contract_dims_rhs = array<i64>}>
      : (tensor<2xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
