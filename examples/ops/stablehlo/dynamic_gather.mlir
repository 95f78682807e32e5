func.func @values(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<2xi32> {example.value = dense<[2, 0]> : tensor<2xi32>},
    %c: tensor<2xi32> {example.value = dense<[1, 2]> : tensor<2xi32>})
    -> (tensor<2x2xf32> {example.value = dense<[[5.0, 6.0], [1.0, 2.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1],
      collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<3x2xf32>, tensor<2xi32>,
      tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
