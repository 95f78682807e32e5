// Fresh memory is zeros here.
func.func @values()
    -> (tensor<2x3xf32> {example.value = dense<[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.empty"(%device) <{shape = #ttnn.shape<2x3>}> : (!ttnn.device) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// Nothing has written the second element.
func.func @read(%x: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>},
    %is_kept: tensor<2xf32> {example.value = dense<[1.0, 0.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[1.0, 0x7FC00000]> : tensor<2xf32>}) {
  %device = "ttnn.get_device"() : () -> !ttnn.device
  %0 = "ttnn.empty"(%device) <{shape = #ttnn.shape<2>}> : (!ttnn.device) -> tensor<2xf32>
  %1 = "ttnn.where"(%is_kept, %x, %0) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
