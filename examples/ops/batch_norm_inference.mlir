// With epsilon, the deviations of the two columns are 2 and 4.
func.func @columns(%x: tensor<2x2xf32> {example.value = dense<[[3.0, 10.0], [5.0, 18.0]]> : tensor<2x2xf32>},
    %scale: tensor<2xf32> {example.value = dense<[2.0, 3.0]> : tensor<2xf32>},
    %offset: tensor<2xf32> {example.value = dense<[0.0, 1.0]> : tensor<2xf32>},
    %mean: tensor<2xf32> {example.value = dense<[1.0, 10.0]> : tensor<2xf32>},
    %variance: tensor<2xf32> {example.value = dense<[3.0, 15.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[2.0, 1.0], [4.0, 7.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.batch_norm_inference"(%x, %scale, %offset, %mean, %variance) <{epsilon = 1.0 : f32, dimension = 1 : i32}>
      : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
