func.func @values(
    %x: tensor<2x3xf32> {example.value = dense<[[1.5, -2.0, 0.5], [3.0, 0.25, 4.0]]> : tensor<2x3xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[1.5, 0.5], [4.0, 3.0]]> : tensor<2x2xf32>}, tensor<2x2xui16>
        {example.value = dense<[[0, 2], [2, 0]]> : tensor<2x2xui16>}) {
  %0:2 = "ttnn.topk"(%x) <{k = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xui16>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xui16>
}
