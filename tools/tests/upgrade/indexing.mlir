// Indices are clamped, even those beyond 32 bits.
func.func @rows(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>},
    %i: tensor<3x1xi64> {example.value = dense<[[1], [-4], [4294967296]]> : tensor<3x1xi64>})
    -> (tensor<3x3xi32> {example.value = dense<[[21, 22, 23], [11, 12, 13], [31, 32, 33]]> : tensor<3x3xi32>}) {
  %0 = "ttir.gather"(%x, %i) <{offset_dims = array<i64: 1>, collapsed_slice_dims = array<i64: 0>,
      start_index_map = array<i64: 0>, index_vector_dim = 1 : si64, slice_sizes = array<i64: 1, 3>}>
      : (tensor<3x3xi32>, tensor<3x1xi64>) -> tensor<3x3xi32>
  return %0 : tensor<3x3xi32>
}

// Two rows of each column. The index vectors are implicit.
func.func @columns(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>},
    %i: tensor<2xui32> {example.value = dense<[2, 0]> : tensor<2xui32>})
    -> (tensor<2x2xi32> {example.value = dense<[[13, 11], [23, 21]]> : tensor<2x2xi32>}) {
  %out0 = ttir.empty() : tensor<2x2xi32>
  %0 = "ttir.gather"(%x, %i, %out0) <{offset_dims = array<i64: 0>, collapsed_slice_dims = array<i64: 1>,
      start_index_map = array<i64: 1>, index_vector_dim = 1 : si64, slice_sizes = array<i64: 2, 1>}>
      : (tensor<3x3xi32>, tensor<2xui32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// The vectors are columns of (column, row). The second window is moved up to fit.
func.func @windows(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>},
    %i: tensor<2x2xi32> {example.value = dense<[[1, 0], [0, 2]]> : tensor<2x2xi32>})
    -> (tensor<2x2x2xi32> {example.value = dense<[[[12, 13], [22, 23]], [[21, 22], [31, 32]]]> : tensor<2x2x2xi32>}) {
  %out0 = ttir.empty() : tensor<2x2x2xi32>
  %0 = "ttir.gather"(%x, %i, %out0) <{offset_dims = array<i64: 1, 2>, collapsed_slice_dims = array<i64>,
      start_index_map = array<i64: 1, 0>, index_vector_dim = 0 : si64, slice_sizes = array<i64: 2, 2>}>
      : (tensor<3x3xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %0 : tensor<2x2x2xi32>
}

func.func @batched(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>},
    %i: tensor<3x1xi32> {example.value = dense<[[2], [0], [1]]> : tensor<3x1xi32>})
    -> (tensor<3xi32> {example.value = dense<[13, 21, 32]> : tensor<3xi32>}) {
  %out0 = ttir.empty() : tensor<3xi32>
  %0 = "ttir.gather"(%x, %i, %out0) <{offset_dims = array<i64>, collapsed_slice_dims = array<i64: 1>,
      start_index_map = array<i64: 1>, index_vector_dim = 1 : si64, slice_sizes = array<i64: 1, 1>,
      operand_batching_dims = array<i64: 0>, start_indices_batching_dims = array<i64: 0>}>
      : (tensor<3x3xi32>, tensor<3x1xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// The second window overhangs its row.
func.func @scatter_windows(
    %x: tensor<3x3xi32> {example.value = dense<[[11, 12, 13], [21, 22, 23], [31, 32, 33]]> : tensor<3x3xi32>},
    %i: tensor<2x2xi32> {example.value = dense<[[2, 0], [0, 2]]> : tensor<2x2xi32>},
    %u: tensor<2x2xi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>})
    -> (tensor<3x3xi32> {example.value = dense<[[11, 12, 3], [21, 22, 23], [1, 2, 33]]> : tensor<3x3xi32>}) {
  %out0 = ttir.empty() : tensor<3x3xi32>
  %0 = "ttir.scatter"(%x, %i, %u, %out0) <{update_window_dims = array<i32: 1>,
      inserted_window_dims = array<i32: 0>, scatter_dims_to_operand_dims = array<i32: 0, 1>,
      index_vector_dim = 1 : i32}>
      : (tensor<3x3xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<3x3xi32>) -> tensor<3x3xi32>
  return %0 : tensor<3x3xi32>
}

func.func @scatter_along(
    %x: tensor<2xf32> {example.value = dense<[3.0, -1.0]> : tensor<2xf32>},
    %i: tensor<1xi32> {example.value = dense<1> : tensor<1xi32>},
    %u: tensor<1xf32> {example.value = dense<8.0> : tensor<1xf32>})
    -> (tensor<2xf32> {example.value = dense<[3.0, 8.0]> : tensor<2xf32>}) {
  %out0 = ttir.empty() : tensor<2xf32>
  %0 = "ttir.scatter"(%x, %i, %u, %out0) <{dim = 0 : i32}>
      : (tensor<2xf32>, tensor<1xi32>, tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
