// RUN: --ttir-global-data-format-conversion

// CHECK: @indices_stay
// CHECK: (tensor<2xi32>, tensor<3x2xbf16>) -> tensor<2x2xbf16>
// CHECK: (tensor<2x2xbf16>) -> tensor<2x2xf32>
func.func @indices_stay(%a: tensor<2xi32>, %b: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = "ttir.embedding"(%a, %b) : (tensor<2xi32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK: @float_indices_stay
// CHECK: (tensor<2xf32>, tensor<3x2xbf16>)
func.func @float_indices_stay(%a: tensor<2xf32>, %b: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = "ttir.embedding"(%a, %b) : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK: @bits_stay
// CHECK-NOT: bf16
func.func @bits_stay(%a: tensor<2xf16>) -> tensor<2xi16> {
  %0 = "ttir.bitcast_convert"(%a) : (tensor<2xf16>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
}

// CHECK: @written_cache
// CHECK: ttir.typecast
// CHECK: ttir.neg
// CHECK: "ttir.fill_cache"(%arg0, %arg1)
// CHECK: "ttir.typecast"(%arg0)
// CHECK: ttir.add
func.func @written_cache(%cache: tensor<1x1x4x2xf32>, %x: tensor<1x1x2x2xf32>) -> tensor<1x1x4x2xf32> {
  %0 = "ttir.neg"(%cache) : (tensor<1x1x4x2xf32>) -> tensor<1x1x4x2xf32>
  "ttir.fill_cache"(%cache, %x) <{batch_offset = 0 : i32}> : (tensor<1x1x4x2xf32>, tensor<1x1x2x2xf32>) -> ()
  %1 = "ttir.add"(%cache, %0) : (tensor<1x1x4x2xf32>, tensor<1x1x4x2xf32>) -> tensor<1x1x4x2xf32>
  return %1 : tensor<1x1x4x2xf32>
}

// -----
// RUN: --ttir-global-data-format-conversion="target-format=bfp_bf8"

// CHECK: @in_tiles
// CHECK: ttir.exp
// CHECK: -> tensor<2x!ttcore.tile<32x32, bfp_bf8>>
func.func @in_tiles(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "ttir.exp"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK: @refused_types_stay
// CHECK-NOT: ttcore.tile
func.func @refused_types_stay(%a: tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32,0.1>> {
  %0 = "ttir.quantize"(%a) : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8:f32,0.1>>
  return %0 : tensor<2x2x!quant.uniform<i8:f32,0.1>>
}
