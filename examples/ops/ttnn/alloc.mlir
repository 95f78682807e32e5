func.func @values()
    -> (tensor<2x3xf32> {example.value = dense<[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.alloc"() <{address = 0 : i64, size = 24 : i64, buffer_type = #ttnn.buffer_type<dram>}> : () ->
      tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
