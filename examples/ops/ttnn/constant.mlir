func.func @values()
    -> (tensor<3xsi32> {example.value = dense<[1, -2, 3]> : tensor<3xsi32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.constant"(%device) <{value = dense<[1, -2, 3]> : tensor<3xsi32>}> : (!ttnn.device) -> tensor<3xsi32>
  return %0 : tensor<3xsi32>
}
