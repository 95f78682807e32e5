func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %j: tensor<i64>, %d: tensor<2xi64>) {
  // expected-error @+1 {{needs tensor<2xf32>}}
  "stablehlo.constant"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<3xf32>
  // expected-error @+1 {{out of range for rank 1}}
  stablehlo.iota dim = 1 : tensor<2xi32>
  // expected-error @+1 {{needs floats}}
  stablehlo.rng %i, %i, %d, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<?x?xi32>
  // expected-error @+1 {{'output_state'}}
  stablehlo.rng_bit_generator %d, algorithm = PHILOX : (tensor<2xi64>) -> (tensor<3xi64>, tensor<2xi32>)
  // expected-error @+1 {{negative size}}
  stablehlo.broadcast %v, sizes = [-1] : (tensor<3xf32>) -> tensor<1x3xf32>
  // expected-error @+1 {{cannot broadcast dimension 0}}
  stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<3xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{a second time}}
  stablehlo.broadcast_in_dim %m, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{static or have bounds}}
  stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<?xf32>
  // expected-error @+1 {{cannot make 5 elements of 6}}
  stablehlo.reshape %m : (tensor<2x3xf32>) -> tensor<5xf32>
  // expected-error @+1 {{length of 2}}
  stablehlo.transpose %m, dims = [0] : (tensor<2x3xf32>) -> tensor<2xf32>
  // expected-error @+1 {{out of range}}
  stablehlo.reverse %m, dims = [-1] : tensor<2x3xf32>
  // expected-error @+1 {{cannot join}}
  stablehlo.concatenate %m, %v, dim = 0 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  // expected-error @+1 {{at least one input}}
  stablehlo.concatenate dim = 0 : () -> tensor<3xf32>
  // expected-error @+1 {{size of -1}}
  stablehlo.pad %v, %s, low = [-4], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<0xf32>
  // expected-error @+1 {{size of 18446744073709551617}}
  stablehlo.pad %v, %s, low = [0], high = [0], interior = [9223372036854775807] : (tensor<3xf32>, tensor<f32>) -> tensor<1xf32>
  // expected-error @+1 {{cannot take 1:4}}
  stablehlo.slice %v [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  // expected-error @+1 {{strides above 0}}
  stablehlo.slice %v [0:3:0] : (tensor<3xf32>) -> tensor<3xf32>
  // expected-error @+1 {{cannot take a slice}}
  stablehlo.dynamic_slice %v, %i, sizes = [4] : (tensor<3xf32>, tensor<i32>) -> tensor<4xf32>
  // expected-error @+1 {{needs tensor<i32>}}
  stablehlo.dynamic_slice %m, %i, %j, sizes = [1, 1] : (tensor<2x3xf32>, tensor<i32>, tensor<i64>) -> tensor<1x1xf32>
  // expected-error @+1 {{cannot fit}}
  stablehlo.dynamic_update_slice %v, %m, %i : (tensor<3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  // expected-error @+1 {{out of range}}
  stablehlo.get_dimension_size %s, dim = 0 : (tensor<f32>) -> tensor<i32>
  // expected-error @+1 {{needs a bound}}
  stablehlo.set_dimension_size %v, %i, dim = 0 : (tensor<3xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<3, 3>>
  // expected-error @+1 {{needs the shape [1] for 'output_shape'}}
  stablehlo.dynamic_reshape %m, %d : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?xf32>
  // expected-error @+1 {{out of range}}
  stablehlo.dynamic_iota %d, dim = 2 : (tensor<2xi64>) -> tensor<?x?xf32>
  // expected-error @+1 {{'start_indices'}}
  stablehlo.real_dynamic_slice %v, %d, %d, %d : (tensor<3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?xf32>
  return
}
