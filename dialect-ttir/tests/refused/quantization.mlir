func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{needs a quantized type for its result}}
  %0 = "ttir.quantize"(%a) : (tensor<3xf32>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%a: tensor<3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  // expected-error @+1 {{has 2 scales along dimension 0}}
  %0 = "ttir.dequantize"(%a) : (tensor<3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<3x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{needs the shape [3] for its result}}
  %0 = "ttir.requantize"(%a) : (tensor<3x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<3x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{needs scales and zero points of 3 elements}}
  %0 = "ttir.dequantize_unrolled"(%a, %b, %c) <{axis = 0 : i32}> : (tensor<3x!quant.uniform<i8:f32, 0.5>>, tensor<2xf32>, tensor<3xi32>) -> tensor<3xf32>
  return
}
