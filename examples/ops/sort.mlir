// NaN comes last.
func.func @ascending(%x: tensor<4xf32> {example.value = dense<[2.0, 0x7FC00000, -1.0, 0x7F800000]> : tensor<4xf32>})
    -> (tensor<4xf32> {example.value = dense<[-1.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<4xf32>},
        tensor<4xi32> {example.value = dense<[2, 0, 3, 1]> : tensor<4xi32>}) {
  %values, %indices = "ttir.sort"(%x) : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi32>)
  return %values, %indices : tensor<4xf32>, tensor<4xi32>
}

// Ties keep their order in a descending sort too.
func.func @descending(%x: tensor<2x2xi32> {example.value = dense<[[1, 5], [3, 5]]> : tensor<2x2xi32>})
    -> (tensor<2x2xi32> {example.value = dense<[[3, 5], [1, 5]]> : tensor<2x2xi32>},
        tensor<2x2xi32> {example.value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}) {
  %values, %indices = "ttir.sort"(%x) <{descending = true, dim = 0 : si32, stable = true}>
      : (tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xi32>, tensor<2x2xi32>
}
