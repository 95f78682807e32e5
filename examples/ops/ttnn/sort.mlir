func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2x3xf32> {example.value = dense<[[1.5, 0.5, -2.0], [4.0, 3.0, 0.25]]> : tensor<2x3xf32>},
        tensor<2x3xui16> {example.value = dense<[[0, 2, 1], [2, 0, 1]]> : tensor<2x3xui16>}) {
  %0:2 = "ttnn.sort"(%x) <{dim = 1 : si8, descending = true}> : (tensor<2x3xf32>) -> (tensor<2x3xf32>,
      tensor<2x3xui16>)
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<2x3xui16>
}
