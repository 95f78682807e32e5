#host = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<2x3xf32, #ttnn.buffer_type<system_memory>>>
#narrow = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bf16>, #ttnn.buffer_type<dram>>, <interleaved>>

// It may change the type too, and then rounds.
func.func @values(
    %x: tensor<2x3xf32, #host> {example.value = dense<[[0.6666667, 0.1666667, 0.25], [0.5833333, 0.08333333,
        0.4166667]]> : tensor<2x3xf32>})
    -> (tensor<2x3xbf16, #narrow> {example.value = dense<[[0.66796875, 0.1669922, 0.25], [0.58203125, 0.08349609,
        0.4160156]]> : tensor<2x3xbf16>}) {
  %0 = "ttnn.to_tensor_spec"(%x) : (tensor<2x3xf32, #host>) -> tensor<2x3xbf16, #narrow>
  return %0 : tensor<2x3xbf16, #narrow>
}
