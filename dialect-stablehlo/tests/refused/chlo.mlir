func.func @f(%x: tensor<3xf32>, %n: tensor<2xi32>, %m: tensor<3x5xf32>, %w: tensor<3x5x7xf32>) {
  // expected-error @+1 {{needs floats}}
  chlo.erf %n : tensor<2xi32> -> tensor<2xi32>
  // expected-error @+1 {{cannot broadcast [3] and [3, 5]}}
  chlo.broadcast_add %x, %m : (tensor<3xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  // expected-error @+1 {{cannot take 4 elements}}
  chlo.top_k(%x, k = 4) : tensor<3xf32> -> (tensor<4xf32>, tensor<4xi32>)
  // expected-error @+1 {{needs a number}}
  "chlo.constant_like"(%x) <{value = "one"}> : (tensor<3xf32>) -> tensor<3xf32>
  // expected-error @+1 {{each of its 2 groups}}
  "chlo.ragged_dot"(%m, %w, %n) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<3x5xf32>, tensor<3x5x7xf32>, tensor<2xi32>) -> tensor<3x7xf32>
  // expected-error @+1 {{argument 0 is tensor<5xf32>}}
  chlo.scan(%m) inits (%x) dimension=0 {
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>):
    stablehlo.return %b, %a : tensor<3xf32>, tensor<3xf32>
  } : (tensor<3x5xf32>, tensor<3xf32>) -> (tensor<3x5xf32>, tensor<3xf32>)
  return
}
