func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{dimension 1 twice}}
  %0 = "ttir.sum"(%x) <{dim_arg = [1 : i32, -1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{out of range for rank 2}}
  %0 = "ttir.max"(%x) <{dim_arg = [2 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{needs tensor<1x1xf32>}}
  %0 = "ttir.mean"(%x) <{keep_dim = true}> : (tensor<2x3xf32>) -> tensor<f32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{out of range for rank 1}}
  %0 = "ttir.cumsum"(%x) <{dim = 1}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xi32> for result 1}}
  %0:2 = "ttir.sort"(%x) : (tensor<4xf32>) -> (tensor<4xf32>, tensor<2xi32>)
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{k from 1 to 4}}
  %0:2 = "ttir.topk"(%x) <{k = 5 : i32}> : (tensor<4xf32>) -> (tensor<5xf32>, tensor<5xi32>)
  return
}
