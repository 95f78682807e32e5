func.func @f(%x: tensor<f32>, %y: tensor<4xf32>) {
  // expected-error @+1 {{rank 0}}
  %0 = "ttir.matmul"(%x, %y) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  // expected-error @+1 {{inner sizes differ}}
  %0 = "ttir.matmul"(%x, %y) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x1x1xf32>, %y: tensor<3x1x1xf32>) {
  // expected-error @+1 {{cannot broadcast}}
  %0 = "ttir.matmul"(%x, %y) : (tensor<2x1x1xf32>, tensor<3x1x1xf32>) -> tensor<3x1x1xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<1xf32>}}
  %0 = "ttir.matmul"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %z: tensor<4xf32>) {
  // expected-error @+1 {{cannot broadcast the shapes [2, 2] and [4]}}
  %0 = "ttir.linear"(%x, %y, %z) <{transpose_b = true}>
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<4xf32>) -> tensor<2x2xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  // expected-error @+1 {{contracted dimensions of equal sizes}}
  %0 = "ttir.dot_general"(%x, %y) <{batch_dims_lhs = array<i64>, contract_dims_lhs = array<i64: 0>,
      batch_dims_rhs = array<i64>, contract_dims_rhs = array<i64: 1>}>
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  // expected-error @+1 {{dimension 0 twice}}
  %0 = "ttir.dot_general"(%x, %y) <{batch_dims_lhs = array<i64: 0>, contract_dims_lhs = array<i64: 0>,
      batch_dims_rhs = array<i64: 0>, contract_dims_rhs = array<i64: 0>}>
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
