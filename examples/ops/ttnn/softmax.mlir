func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[0.7152683, 0.02159923, 0.2631325], [0.2643957, 0.01690225,
        0.718702]]> : tensor<2x3xf32>}) {
  %0 = "ttnn.softmax"(%x) <{dimension = -1 : si32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// e^200 is past f32, unless the largest element is subtracted first.
func.func @overflow(%x: tensor<2x2xf32> {example.value = dense<[[200.0, 200.0], [1.0, 1.0]]> : tensor<2x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[0x7FC00000, 0x7FC00000], [0.5, 0.5]]> : tensor<2x2xf32>},
        tensor<2x2xf32> {example.value = dense<0.5> : tensor<2x2xf32>}) {
  %0 = "ttnn.softmax"(%x) <{dimension = 1 : si32}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "ttnn.softmax"(%x) <{dimension = 1 : si32, numericStable = true}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}
