!q = !quant.uniform<i8:f32, 0.5:1>
!a0 = !quant.uniform<i8:f32:0, {0.5,0.25}>
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>, %n: tensor<2xi32>, %u: tensor<2xui8>, %p: tensor<2xi1>, %s: tensor<2xsi32>, %h: tensor<2xf16>, %q: tensor<2x!q>, %w: tensor<3x!a0>) {
  // expected-error @+1 {{needs one shape, but has [2] and [3]}}
  stablehlo.add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  // expected-error @+1 {{needs one element type}}
  stablehlo.add %x, %n : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  // expected-error @+1 {{per axis only if an operand is}}
  stablehlo.add %q, %q : (tensor<2x!q>, tensor<2x!q>) -> tensor<2x!a0>
  // expected-error @+1 {{one scale per index}}
  stablehlo.add %w, %w : tensor<3x!a0>
  // expected-error @+1 {{needs tensor<2xf32> for its result}}
  stablehlo.negate %x : (tensor<2xf32>) -> tensor<2xf64>
  // expected-error @+1 {{element type StableHLO lacks}}
  stablehlo.negate %s : tensor<2xsi32>
  // expected-error @+1 {{needs booleans or integers}}
  stablehlo.and %x, %x : tensor<2xf32>
  // expected-error @+1 {{numbers that have a sign}}
  stablehlo.abs %u : tensor<2xui8>
  // expected-error @+1 {{needs numbers}}
  stablehlo.subtract %p, %p : tensor<2xi1>
  // expected-error @+1 {{needs floats}}
  stablehlo.sine %n : tensor<2xi32>
  // expected-error @+1 {{TOLERANCE}}
  stablehlo.sine %x {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<2xf32>
  // expected-error @+1 {{needs f32 or f64}}
  stablehlo.complex %h, %h : tensor<2xcomplex<f16>>
  // expected-error @+1 {{needs tensor<2xi1>}}
  stablehlo.compare EQ, %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{needs booleans for 'pred'}}
  stablehlo.select %n, %x, %x : tensor<2xi32>, tensor<2xf32>
  // expected-error @+1 {{needs one shape}}
  stablehlo.select %p, %y, %y : tensor<2xi1>, tensor<3xf32>
  // expected-error @+1 {{needs one shape}}
  stablehlo.clamp %y, %x, %x : (tensor<3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // expected-error @+1 {{needs tensor<2xi32>}}
  stablehlo.convert %x : (tensor<2xf32>) -> tensor<3xi32>
  // expected-error @+1 {{needs the shape [2, 4]}}
  stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2xi8>
  // expected-error @+1 {{real and complex}}
  stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<complex<f32>>
  // expected-error @+1 {{1 bit of exponent}}
  stablehlo.reduce_precision %x, format = e0m2 : tensor<2xf32>
  // expected-error @+1 {{stands for f16}}
  stablehlo.uniform_quantize %h : (tensor<2xf16>) -> tensor<2x!q>
  // expected-error @+1 {{needs a quantized operand}}
  stablehlo.uniform_dequantize %x : tensor<2xf32>
  return
}
