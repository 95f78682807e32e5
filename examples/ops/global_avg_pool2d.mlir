// The mean of each channel over four pixels.
func.func @channels(%x: tensor<1x2x2x2xf32> {example.value = dense<[[[[1.0, 10.0], [2.0, 20.0]], [[3.0, 30.0], [4.0, 40.0]]]]> : tensor<1x2x2x2xf32>})
    -> (tensor<1x1x1x2xf32> {example.value = dense<[[[[2.5, 25.0]]]]> : tensor<1x1x1x2xf32>}) {
  %0 = "ttir.global_avg_pool2d"(%x)
      : (tensor<1x2x2x2xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}
