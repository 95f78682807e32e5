func.func @values()
    -> (tensor<2x3xbf16> {example.value = dense<[[0.1000977, 0.1000977, 0.1000977], [0.1000977, 0.1000977,
        0.1000977]]> : tensor<2x3xbf16>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.full"(%device) <{shape = #ttnn.shape<2x3>, fill_value = 0.1 : f32}> : (!ttnn.device) -> tensor<2x3xbf16>
  return %0 : tensor<2x3xbf16>
}
