func.func @rows(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2xui32> {example.value = dense<[0, 2]> : tensor<2xui32>}) {
  %0 = "ttnn.argmax"(%x) <{dim = 1 : si32}> : (tensor<2x3xf32>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

func.func @all(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<ui32> {example.value = dense<5> : tensor<ui32>}) {
  %0 = "ttnn.argmax"(%x) : (tensor<2x3xf32>) -> tensor<ui32>
  return %0 : tensor<ui32>
}
