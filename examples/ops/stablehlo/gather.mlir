// Rows of a table. An index out of range is clamped.
func.func @rows(
    %a: tensor<3x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>},
    %b: tensor<4xi32> {example.value = dense<[2, 0, 7, -1]> : tensor<4xi32>})
    -> (tensor<4x2xf32> {example.value = dense<[[5.0, 6.0], [1.0, 2.0], [5.0, 6.0], [1.0, 2.0]]> : tensor<4x2xf32>}) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims =
      [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<3x2xf32>,
      tensor<4xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// Boxes of 2x2, with the components of each index in the other order.
func.func @boxes(
    %a: tensor<3x4xf32> {example.value = dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [9.0, 10.0, 11.0,
        12.0]]> : tensor<3x4xf32>},
    %b: tensor<2x2xi32> {example.value = dense<[[0, 1], [3, 0]]> : tensor<2x2xi32>})
    -> (tensor<2x2x2xf32> {example.value = dense<[[[5.0, 6.0], [3.0, 4.0]], [[9.0, 10.0], [7.0, 8.0]]]> :
        tensor<2x2x2xf32>}) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], start_index_map =
      [1, 0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 2>}> : (tensor<3x4xf32>, tensor<2x2xi32>) ->
      tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

// Each row has its own indices.
func.func @batched(
    %a: tensor<2x3xf32> {example.value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>},
    %b: tensor<2x2xi32> {example.value = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>})
    -> (tensor<2x2xf32> {example.value = dense<[[3.0, 1.0], [5.0, 5.0]]> : tensor<2x2xf32>}) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1],
      operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>,
      slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
