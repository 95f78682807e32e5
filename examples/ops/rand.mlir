// Every backend draws the same numbers.
func.func @stream() -> (tensor<4x8xf32>) {
  %0 = "ttir.rand"() <{seed = 7 : ui32, size = [4 : i32, 8 : i32]}> : () -> tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}

// Every draw from [3, 4) is cut to 3.
func.func @bounds() -> (tensor<64xi32> {example.value = dense<3> : tensor<64xi32>}) {
  %0 = "ttir.rand"() <{high = 4.0 : f32, low = 3.0 : f32, size = [64 : i32]}> : () -> tensor<64xi32>
  return %0 : tensor<64xi32>
}

// 258 is the only bf16 in [256.5, 260), so no draw is rounded to a neighbour.
func.func @rounding() -> (tensor<64xi1> {example.value = dense<true> : tensor<64xi1>}) {
  %0 = "ttir.rand"() <{high = 260.0 : f32, low = 256.5 : f32, size = [64 : i32]}> : () -> tensor<64xbf16>
  %1 = "ttir.full"() <{fill_value = 258.0 : f32, shape = array<i32: 64>}> : () -> tensor<64xbf16>
  %2 = "ttir.eq"(%0, %1) : (tensor<64xbf16>, tensor<64xbf16>) -> tensor<64xi1>
  return %2 : tensor<64xi1>
}
