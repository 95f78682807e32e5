// The batch has mean 2 and variance 4. The running values move a quarter of the way to those.
func.func @one_channel(%x: tensor<2x1xf32> {example.value = dense<[[0.0], [4.0]]> : tensor<2x1xf32>},
    %scale: tensor<1xf32> {example.value = dense<[3.0]> : tensor<1xf32>},
    %offset: tensor<1xf32> {example.value = dense<[1.0]> : tensor<1xf32>},
    %mean: tensor<1xf32> {example.value = dense<[10.0]> : tensor<1xf32>},
    %variance: tensor<1xf32> {example.value = dense<[8.0]> : tensor<1xf32>})
    -> (tensor<2x1xf32> {example.value = dense<[[-2.0], [4.0]]> : tensor<2x1xf32>},
        tensor<1xf32> {example.value = dense<[8.0]> : tensor<1xf32>},
        tensor<1xf32> {example.value = dense<[7.0]> : tensor<1xf32>}) {
  %0:3 = "ttir.batch_norm_training"(%x, %scale, %offset, %mean, %variance) <{epsilon = 0.0 : f32, dimension = 1 : i32, momentum = 0.25 : f32}>
      : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %0#0, %0#1, %0#2 : tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>
}
