// One value everywhere.
func.func @floats() -> (tensor<2xf32> {example.value = dense<[2.5, 2.5]> : tensor<2xf32>}) {
  %0 = "ttir.full"() <{fill_value = 2.5 : f32, shape = array<i32: 2>}> : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// An integer does not pass through a float.
func.func @exact() -> (tensor<i64> {example.value = dense<16777217> : tensor<i64>}) {
  %0 = "ttir.full"() <{fill_value = 16777217 : i32, shape = array<i32>}> : () -> tensor<i64>
  return %0 : tensor<i64>
}
