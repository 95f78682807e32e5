module {
  func.func @f(%arg0: tensor<f32>, %arg1: tensor<2xui64>) {
    %0 = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
    %1 = stablehlo.constant {my.note} dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>
    %2 = stablehlo.iota dim = 1 : tensor<2x3xi32>
    %3 = stablehlo.rng %arg0, %arg0, %0, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui32>)
    return
  }
}
