// The slope is 1 / 2 at 0. At 1 it is the normal distribution function plus the density.
func.func @values(
    %x: tensor<2xf32> {example.value = dense<[4.0, 1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[0.0, 1.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[2.0, 1.0833155]> : tensor<2xf32>}) {
  %0 = "ttir.gelu_bw"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The slope of the tanh form differs in the fourth digit.
func.func @approximate(
    %x: tensor<2xf32> {example.value = dense<[4.0, 1.0]> : tensor<2xf32>},
    %y: tensor<2xf32> {example.value = dense<[0.0, 1.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[2.0, 1.0829641]> : tensor<2xf32>}) {
  %0 = "ttir.gelu_bw"(%x, %y) <{approximate = "tanh"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
