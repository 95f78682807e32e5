// All zeros.
func.func @matrix() -> (tensor<1x2xf32> {example.value = dense<[[0.0, 0.0]]> : tensor<1x2xf32>}) {
  %0 = "ttir.zeros"() <{shape = array<i32: 1, 2>}> : () -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
