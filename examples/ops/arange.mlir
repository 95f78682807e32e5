// The count is rounded down, and the values repeat along other dimensions.
func.func @rows() -> (tensor<2x2xf32> {example.value = dense<[[1.0, 1.0], [4.0, 4.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.arange"() <{arange_dimension = 0 : i64, end = 9 : si64, start = 1 : si64, step = 3 : si64}>
      : () -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Wide integers are exact.
func.func @down() -> (tensor<2xi64> {example.value = dense<[1152921504606846977, 1152921504606846976]> : tensor<2xi64>}) {
  %0 = "ttir.arange"() <{arange_dimension = 0 : i64, end = 1152921504606846975 : si64, start = 1152921504606846977 : si64, step = -1 : si64}>
      : () -> tensor<2xi64>
  return %0 : tensor<2xi64>
}
