func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.25, -2.0], [-0.75, -1.0, 1.5]]> : tensor<2x3xf32>},
    %b: tensor<2x1xf32> {example.value = dense<[[2.5], [0.25]]> : tensor<2x1xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[1.5, -1.25, -2.0, 2.5], [-0.75, -1.0, 1.5, 0.25]]> :
        tensor<2x4xf32>}) {
  %0 = "ttnn.concat"(%a, %b) <{dim = 1 : si32}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
