func.func @values()
    -> (tensor<3xsi32> {example.value = dense<[2, 5, 8]> : tensor<3xsi32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.arange"(%device) <{start = 2 : si64, end = 11 : si64, step = 3 : si64}> : (!ttnn.device) ->
      tensor<3xsi32>
  return %0 : tensor<3xsi32>
}
