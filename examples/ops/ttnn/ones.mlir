func.func @values()
    -> (tensor<2x3xf32> {example.value = dense<[[1.0, 1.0, 1.0], [1.0, 1.0, 1.0]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.ones"() <{shape = #ttnn.shape<2x3>}> : () -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
