func.func @values(
    %x: tensor<1x2x2x2xf32> {example.value = dense<[[[[3.0, -1.0], [3.0, 0.0]], [[0.0, 2.0], [2.0, 3.0]]]]> :
        tensor<1x2x2x2xf32>})
    -> (tensor<1x1x1x2xf32> {example.value = dense<[[[[2.0, 1.0]]]]> : tensor<1x1x1x2xf32>}) {
  %0 = "ttnn.global_avg_pool2d"(%x) : (tensor<1x2x2x2xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}
