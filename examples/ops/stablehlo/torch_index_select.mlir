// Each row has its own indices.
func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<2x2xi32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>})
    -> (tensor<2x2xf32> {example.value = dense<[[3.0, 1.0], [5.0, 5.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.torch_index_select"(%a, %b) <{dim = 1 : i64, batch_dims = 1 : i64}> : (tensor<2x3xf32>,
      tensor<2x2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
