// ttir run --ops examples/named_ops.tc examples/named_ops.mlir

func.func @scores(%q: tensor<2x8x16xbf16>, %k: tensor<2x12x16xbf16>) -> tensor<2x8x12xbf16> {
  %0 = "tc.attention_scores"(%q, %k) <{scale = 0.25 : f32}> : (tensor<2x8x16xbf16>, tensor<2x12x16xbf16>) -> tensor<2x8x12xbf16>
  %1 = "ttir.softmax"(%0) <{dimension = -1 : si32}> : (tensor<2x8x12xbf16>) -> tensor<2x8x12xbf16>
  return %1 : tensor<2x8x12xbf16>
}

// 10 * 1 + 2, 10 * 3 + 4 and 10 * 5 + 6.
func.func @filter() -> tensor<3xf32> {
  %x = "ttir.arange"() <{start = 1 : si64, end = 7 : si64, step = 1 : si64, arange_dimension = 0}> : () -> tensor<6xf32>
  %taps = "ttir.constant"() <{value = dense<[10.0, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tc.strided_filter"(%x, %taps) <{stride = 2 : i32}> : (tensor<6xf32>, tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
