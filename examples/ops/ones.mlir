// All ones.
func.func @vector() -> (tensor<3xi32> {example.value = dense<[1, 1, 1]> : tensor<3xi32>}) {
  %0 = "ttir.ones"() <{shape = array<i32: 3>}> : () -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
