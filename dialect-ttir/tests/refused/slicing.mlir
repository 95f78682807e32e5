func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{needs 2 each}}
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32], ends = [1 : i32], step = [1 : i32]}>
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{cannot begin at -5}}
  %0 = "ttir.slice_static"(%x) <{begins = [-5 : i32], ends = [4 : i32], step = [1 : i32]}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{cannot end at 5}}
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32], ends = [5 : i32], step = [1 : i32]}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{in steps of 0}}
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32], ends = [4 : i32], step = [0 : i32]}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32>}}
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32], ends = [4 : i32], step = [1 : i32]}>
      : (tensor<4xf32>) -> tensor<4xbf16>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{cannot go from 1 to 3}}
  %0 = "ttir.index"(%x) <{begin = 1 : i32, dim = 0 : i32, end = 3 : i32, step = -1 : i32}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<2xi32>, %z: tensor<1xi32>) {
  // expected-error @+1 {{vectors of 1 begins and ends}}
  %0 = "ttir.slice_dynamic"(%x, %y, %z) : (tensor<4xf32>, tensor<2xi32>, tensor<1xi32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>) {
  // expected-error @+1 {{steps other than 0}}
  %0 = "ttir.slice_dynamic"(%x, %y, %z) <{step = [0 : i32]}>
      : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>) {
  // expected-error @+1 {{cannot take 3 positions}}
  %0 = "ttir.slice_dynamic"(%x, %y, %z) <{step = [2 : i32]}>
      : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a stride from 0 to 4}}
  %0 = "ttir.index_select"(%x) <{begin = 0 : si32, dim = 0 : si32, length = 1 : si32, stride = 5 : si32}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a length from 1 to 2}}
  %0 = "ttir.index_select"(%x) <{begin = 0 : si32, dim = 0 : si32, length = 3 : si32, stride = 2 : si32}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}
