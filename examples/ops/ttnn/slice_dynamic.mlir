func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>},
    %begins: tensor<2xui32> {example.value = dense<[1, 1]> : tensor<2xui32>},
    %ends: tensor<2xui32> {example.value = dense<[2, 3]> : tensor<2xui32>})
    -> (tensor<1x2xf32> {example.value = dense<[[-1.0, 1.5]]> : tensor<1x2xf32>}) {
  %0 = "ttnn.slice_dynamic"(%x, %begins, %ends) : (tensor<2x3xf32>, tensor<2xui32>, tensor<2xui32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
