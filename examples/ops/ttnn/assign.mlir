#tiles = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, f32>, #ttnn.buffer_type<dram>>, <interleaved>>

func.func @values(
    %x: tensor<2x3xf32, #tiles> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32, #tiles> {example.value = dense<[[2.0, 0.5, 0.75], [1.75, 0.25, 1.25]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.assign"(%x) : (tensor<2x3xf32, #tiles>) -> tensor<2x3xf32, #tiles>
  return %0 : tensor<2x3xf32, #tiles>
}
