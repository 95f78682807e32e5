// RUN: --ttir-element-type-normalization

// CHECK: @signature
// CHECK: (%arg0: tensor<2xf32>, %arg1: tensor<2xui8>, %arg2: tensor<2xui32>) -> (tensor<2xf32>, tensor<2xsi32>)
// CHECK-NOT: ttir.typecast
// CHECK: dense<[2147483647, -4]> : tensor<2xsi32>
func.func @signature(%x: tensor<2xf64>, %y: tensor<2xi8>, %z: tensor<2xui64>) -> (tensor<2xf32>, tensor<2xi64>) {
  %0 = "ttir.typecast"(%x) : (tensor<2xf64>) -> tensor<2xf32>
  %1 = "ttir.constant"() <{value = dense<[9223372036854775807, -4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  return %0, %1 : tensor<2xf32>, tensor<2xi64>
}

// CHECK: @cast_to_booleans
// CHECK: ttir.ne
// CHECK: -> tensor<2xbf16>
func.func @cast_to_booleans(%a: tensor<2xf32>) -> tensor<2xi1> {
  %0 = "ttir.typecast"(%a) : (tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK: @sum_of_booleans
// CHECK: ttir.add
// CHECK: ttir.ne
func.func @sum_of_booleans(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "ttir.add"(%a, %b) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK: @complement_of_booleans
// CHECK: ttir.logical_not
// CHECK-NOT: ttir.ne
func.func @complement_of_booleans(%a: tensor<2xi1>) -> tensor<2xi1> {
  %0 = "ttir.bitwise_not"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK: @quantized_stays
// CHECK: quant.uniform<i8
// CHECK: tensor<2x2xbf16>
func.func @quantized_stays(%a: tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2xf16> {
  %0 = "ttir.dequantize"(%a) : (tensor<2x2x!quant.uniform<i8:f32,0.1>>) -> tensor<2x2xf16>
  return %0 : tensor<2x2xf16>
}

// -----
// An op that needs integers takes booleans as bytes, not as floats.
// CHECK: "ttir.logical_left_shift"
// CHECK: (tensor<8xui8>, tensor<8xui8>) -> tensor<8xui8>
// CHECK: "ttir.ne"
// CHECK: -> tensor<8xbf16>
func.func @shift(%x: tensor<8xi1>, %n: tensor<8xi1>) -> tensor<8xi1> {
  %0 = "ttir.logical_left_shift"(%x, %n) : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  return %0 : tensor<8xi1>
}
