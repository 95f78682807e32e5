// Fresh memory is zeros here.
func.func @values()
    -> (tensor<2x3xf32> {example.value = dense<[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.empty"(%device) <{shape = #ttnn.shape<2x3>}> : (!ttnn.device) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
