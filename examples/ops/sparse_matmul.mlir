// The second expert is left out. An entry of 5 does not scale the first.
func.func @dense_input(
    %a: tensor<1x1x1x2xf32> {example.value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>},
    %b: tensor<1x2x2x1xf32> {example.value = dense<[[[[3.0], [4.0]], [[5.0], [6.0]]]]> : tensor<1x2x2x1xf32>},
    %sparsity: tensor<1x1x1x2xf32> {example.value = dense<[[[[5.0, 0.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x1x1x2x1x1xf32> {example.value = dense<[[[[[[11.0]], [[0.0]]]]]]> : tensor<1x1x1x2x1x1xf32>}) {
  %0 = "ttir.sparse_matmul"(%a, %b, %sparsity)
      : (tensor<1x1x1x2xf32>, tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x1x2x1x1xf32>
  return %0 : tensor<1x1x1x2x1x1xf32>
}

// Each expert has rows of its own, and the first is left out.
func.func @sparse_input(
    %a: tensor<1x2x1x1xf32> {example.value = dense<[[[[2.0]], [[3.0]]]]> : tensor<1x2x1x1xf32>},
    %b: tensor<1x2x1x1xf32> {example.value = dense<[[[[4.0]], [[5.0]]]]> : tensor<1x2x1x1xf32>},
    %sparsity: tensor<1x1x1x2xf32> {example.value = dense<[[[[0.0, 1.0]]]]> : tensor<1x1x1x2xf32>})
    -> (tensor<1x2x1x1xf32> {example.value = dense<[[[[0.0]], [[15.0]]]]> : tensor<1x2x1x1xf32>}) {
  %0 = "ttir.sparse_matmul"(%a, %b, %sparsity) <{is_input_a_sparse = true}>
      : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}
