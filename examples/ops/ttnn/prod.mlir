func.func @rows(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2xf32> {example.value = dense<[-1.5, 3.0]> : tensor<2xf32>}) {
  %0 = "ttnn.prod"(%x) <{dim_arg = -1 : si64, keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @all(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<f32> {example.value = dense<-4.5> : tensor<f32>}) {
  %0 = "ttnn.prod"(%x) <{keep_dim = false}> : (tensor<2x3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
