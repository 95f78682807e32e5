// Both writes to position 2 are added to its old value.
func.func @summed(%x: tensor<3xf32> {example.value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>},
    %index: tensor<3xi32> {example.value = dense<[2, 0, 2]> : tensor<3xi32>},
    %source: tensor<3xf32> {example.value = dense<[10.0, 20.0, 30.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[21.0, 2.0, 43.0]> : tensor<3xf32>}) {
  %0 = "ttir.scatter"(%x, %index, %source) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<sum>}>
      : (tensor<3xf32>, tensor<3xi32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// The writes out of range are dropped.
func.func @overwritten(%x: tensor<3xi32> {example.value = dense<[1, 2, 3]> : tensor<3xi32>},
    %index: tensor<3xi64> {example.value = dense<[-1, 1, 3]> : tensor<3xi64>},
    %source: tensor<3xi32> {example.value = dense<[10, 20, 30]> : tensor<3xi32>})
    -> (tensor<3xi32> {example.value = dense<[1, 20, 3]> : tensor<3xi32>}) {
  %0 = "ttir.scatter"(%x, %index, %source) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<invalid>}>
      : (tensor<3xi32>, tensor<3xi64>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// Only sums, products and extremes are defined.
func.func @mean(%x: tensor<3xf32>,
    %index: tensor<2xi32>,
    %source: tensor<2xf32>)
    -> (tensor<3xf32>) attributes {example.error = "has no meaning for a scatter"} {
  %0 = "ttir.scatter"(%x, %index, %source) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<mean>}>
      : (tensor<3xf32>, tensor<2xi32>, tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
