func.func @f() {
  // expected-error @+1 {{negative size}}
  %0 = "ttir.zeros"() <{shape = array<i32: -2>}> : () -> tensor<2xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{needs tensor<3x2xf32>}}
  %0 = "ttir.ones"() <{shape = array<i32: 3, 2>}> : () -> tensor<2x3xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{needs integers or floats}}
  %0 = "ttir.constant"() <{value = dense<(1.0, 2.0)> : tensor<complex<f32>>}> : () -> tensor<complex<f32>>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{in steps of 0}}
  %0 = "ttir.arange"() <{arange_dimension = 0, end = 4 : si64, start = 0 : si64, step = 0 : si64}>
      : () -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{counts 3 values}}
  %0 = "ttir.arange"() <{arange_dimension = 0, end = 7 : si64, start = 0 : si64, step = 2 : si64}>
      : () -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{out of range for rank 1}}
  %0 = "ttir.arange"() <{arange_dimension = 1, end = 4 : si64, start = 0 : si64, step = 1 : si64}>
      : () -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{cannot count from 0}}
  %0 = "ttir.arange"() <{arange_dimension = 0, end = -9223372036854775808 : si64, start = 0 : si64, step = -1 : si64}>
      : () -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{negative dimension -1}}
  %0 = "ttir.get_dimension_size"(%x) <{dimension = -1 : i32}> : (tensor<4xf32>) -> tensor<1xi32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a result of one element}}
  %0 = "ttir.get_dimension_size"(%x) <{dimension = 0 : i32}> : (tensor<4xf32>) -> tensor<2xi32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{low < high}}
  %0 = "ttir.rand"() <{low = 2.0 : f32, size = [4 : i32]}> : () -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{finite bounds}}
  %0 = "ttir.rand"() <{high = 0x7F800000 : f32, size = [4 : i32]}> : () -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a probability from 0 to 1}}
  %0 = "ttir.dropout"(%x) <{prob = 1.5 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}
