func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot arrange 6 elements}}
  %0 = "ttir.reshape"(%x) <{shape = [4 : i32, -1 : i32]}> : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{at most one -1}}
  %0 = "ttir.reshape"(%x) <{shape = [-1 : i32, -1 : i32]}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<0xf32>) {
  // expected-error @+1 {{what -1 stands for}}
  %0 = "ttir.reshape"(%x) <{shape = [0 : i32, -1 : i32]}> : (tensor<0xf32>) -> tensor<0x5xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{whose size is 2}}
  %0 = "ttir.squeeze"(%x) <{dim = 0 : si32}> : (tensor<2x3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{out of range for rank 2}}
  %0 = "ttir.unsqueeze"(%x) <{dim = 2 : si32}> : (tensor<4xf32>) -> tensor<4x1xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{out of range for rank 2}}
  %0 = "ttir.transpose"(%x) <{dim0 = 0 : si32, dim1 = -3 : si32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{dimension 1 twice}}
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 1, 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot permute 2 dimensions}}
  %0 = "ttir.permute"(%x) <{permutation = array<i64: 0>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot split}}
  %0 = "ttir.rearrange"(%x) <{pattern = "(a b) c -> a b c"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{2 distinct names}}
  %0 = "ttir.rearrange"(%x) <{pattern = "a a -> a a"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'c' unknown or twice}}
  %0 = "ttir.rearrange"(%x) <{pattern = "a b -> a c"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{leaves out a dimension}}
  %0 = "ttir.rearrange"(%x) <{pattern = "a b -> a"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{nested parentheses}}
  %0 = "ttir.rearrange"(%x) <{pattern = "a b -> ((a) b)"}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{unclosed parenthesis}}
  %0 = "ttir.rearrange"(%x) <{pattern = "a b -> a b("}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{negative dimension -1}}
  %0 = "ttir.reverse"(%x) <{dimensions = array<i64: -1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot stretch dimension 0}}
  %0 = "ttir.broadcast"(%x) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{positive factors}}
  %0 = "ttir.repeat"(%x) <{repeat_dimensions = array<i64: 0>}> : (tensor<4xf32>) -> tensor<0xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{does not fit 64 bits}}
  %0 = "ttir.repeat"(%x) <{repeat_dimensions = array<i64: 4611686018427387904>}>
      : (tensor<4xf32>) -> tensor<0xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{at least 1 repeat}}
  %0 = "ttir.repeat_interleave"(%x) <{dim = 0 : si32, repeats = 0 : ui32}> : (tensor<4xf32>) -> tensor<0xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{at least one input}}
  %0 = "ttir.concat"() <{dim = 0 : si32}> : () -> tensor<4xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot join}}
  %0 = "ttir.concat"(%x, %y) <{dim = 0 : si32}> : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
  return
}
// -----
func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{needs 4 padding amounts}}
  %0 = "ttir.pad"(%x) <{padding = array<i32: 1, 1>, value = 0.0 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{by -3 and -2}}
  %0 = "ttir.pad"(%x) <{padding = array<i32: -3, -2>, value = 0.0 : f32}> : (tensor<4xf32>) -> tensor<0xf32>
  return
}
