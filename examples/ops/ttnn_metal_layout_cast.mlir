// Only the description of the layout changes.
func.func @same_values(%x: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>}) {
  %0 = ttir.ttnn_metal_layout_cast %x : tensor<2xf32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
