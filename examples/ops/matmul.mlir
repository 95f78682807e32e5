// Rows times columns.
func.func @matrices(
    %x: tensor<2x2xf32> {example.value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>},
    %y: tensor<2x2xf32> {example.value = dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[19.0, 22.0], [43.0, 50.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.matmul"(%x, %y) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Each matrix of a batch, transposed, times a vector.
func.func @batch(
    %x: tensor<2x2x2xf32> {example.value = dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>},
    %y: tensor<2xf32> {example.value = dense<[1.0, 10.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[31.0, 42.0], [75.0, 86.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.matmul"(%x, %y) <{transpose_a = true}> : (tensor<2x2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Two vectors give one element.
func.func @vectors(
    %x: tensor<3xi32> {example.value = dense<[1, 2, 3]> : tensor<3xi32>},
    %y: tensor<3xi32> {example.value = dense<[4, 5, 6]> : tensor<3xi32>})
    -> (tensor<1xi32> {example.value = dense<[32]> : tensor<1xi32>}) {
  %0 = "ttir.matmul"(%x, %y) : (tensor<3xi32>, tensor<3xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
