func.func @f(%m: tensor<4x6xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{out of range}}
  stablehlo.reduce(%m init: %s) applies stablehlo.add across dimensions = [2] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  // expected-error @+1 {{an initial value}}
  stablehlo.reduce(%m init: %m) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4xf32>
  // expected-error @+1 {{that f32 widens to}}
  "stablehlo.reduce"(%m, %s) <{dimensions = array<i64: 0>}> ({
  ^bb0(%l: tensor<f16>, %r: tensor<f16>):
    %o = stablehlo.add %l, %r : tensor<f16>
    stablehlo.return %o : tensor<f16>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf16>
  // expected-error @+1 {{ends with 'stablehlo.return'}}
  "stablehlo.reduce"(%m, %s) <{dimensions = array<i64: 0>}> ({}) : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
  // expected-error @+1 {{length of 2}}
  "stablehlo.reduce_window"(%m, %s) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<3x6xf32>
  // expected-error @+1 {{'window_strides' above 0}}
  "stablehlo.reduce_window"(%m, %s) <{window_dimensions = array<i64: 1, 1>, window_strides = array<i64: 1, 0>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  // expected-error @+1 {{shape [2, 2] for 'padding'}}
  "stablehlo.reduce_window"(%m, %s) <{window_dimensions = array<i64: 1, 1>, padding = dense<0> : tensor<2xi64>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  // expected-error @+1 {{shape [3, 5] for 'source'}}
  "stablehlo.select_and_scatter"(%m, %m, %s) <{window_dimensions = array<i64: 2, 2>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.compare GT, %l, %r : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %o : tensor<i1>
  }, {
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  // expected-error @+1 {{a comparator whose result 0 is tensor<i1>}}
  "stablehlo.sort"(%m) ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // expected-error @+1 {{out of range}}
  "stablehlo.sort"(%m) <{dimension = -3}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.compare GT, %l, %r : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %o : tensor<i1>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  // expected-error @+1 {{with 1 argument, but it has 2}}
  "stablehlo.map"(%m) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>) {
  // expected-error @+1 {{equally many values for 'inputs' and 'init_values'}}
  "stablehlo.reduce"(%s, %s, %s) <{dimensions = array<i64>}> ({
  ^bb0(%l: tensor<f32>, %r: tensor<f32>):
    %o = stablehlo.add %l, %r : tensor<f32>
    stablehlo.return %o : tensor<f32>
  }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @f(%s: tensor<f32>) {
  // expected-error @+1 {{needs booleans or integers}}
  stablehlo.reduce(%s init: %s) applies stablehlo.and across dimensions = [] : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}
