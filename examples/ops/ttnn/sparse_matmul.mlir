// The first expert is left out.
func.func @values(
    %a: tensor<1x1x1x2xf32> {example.value = dense<[[[[-2.0, 2.0]]]]> : tensor<1x1x1x2xf32>},
    %b: tensor<1x2x2x2xf32> {example.value = dense<[[[[0.0, 3.0], [3.0, 2.0]], [[-3.0, -3.0], [1.0, -1.0]]]]> :
        tensor<1x2x2x2xf32>},
    %sparsity: tensor<1x1x1x2xf32> {example.value = dense<[[[[0.0, 1.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x1x1x2x1x2xf32> {example.value = dense<[[[[[[0.0, 0.0]], [[8.0, 4.0]]]]]]> : tensor<1x1x1x2x1x2xf32>}) {
  %0 = "ttnn.sparse_matmul"(%a, %b, %sparsity) : (tensor<1x1x1x2xf32>, tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>) ->
      tensor<1x1x1x2x1x2xf32>
  return %0 : tensor<1x1x1x2x1x2xf32>
}
