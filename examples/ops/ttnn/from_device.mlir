#rows = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<2x3xf32, #ttnn.buffer_type<dram>>, <interleaved>>
#host = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<2x3xf32, #ttnn.buffer_type<system_memory>>>

func.func @values(
    %x: tensor<2x3xf32, #rows> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32, #host> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.from_device"(%x) : (tensor<2x3xf32, #rows>) -> tensor<2x3xf32, #host>
  return %0 : tensor<2x3xf32, #host>
}
