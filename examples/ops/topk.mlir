// The two largest, best first.
func.func @largest(%x: tensor<4xf32> {example.value = dense<[3.0, 9.0, 1.0, 7.0]> : tensor<4xf32>})
    -> (tensor<2xf32> {example.value = dense<[9.0, 7.0]> : tensor<2xf32>},
        tensor<2xi32> {example.value = dense<[1, 3]> : tensor<2xi32>}) {
  %values, %indices = "ttir.topk"(%x) <{k = 2 : i32}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %values, %indices : tensor<2xf32>, tensor<2xi32>
}

// The smallest of each column.
func.func @smallest(%x: tensor<2x2xi32> {example.value = dense<[[1, 8], [4, 5]]> : tensor<2x2xi32>})
    -> (tensor<1x2xi32> {example.value = dense<[[1, 5]]> : tensor<1x2xi32>},
        tensor<1x2xi32> {example.value = dense<[[0, 1]]> : tensor<1x2xi32>}) {
  %values, %indices = "ttir.topk"(%x) <{dim = 0 : i32, k = 1 : i32, largest = false}>
      : (tensor<2x2xi32>) -> (tensor<1x2xi32>, tensor<1x2xi32>)
  return %values, %indices : tensor<1x2xi32>, tensor<1x2xi32>
}
