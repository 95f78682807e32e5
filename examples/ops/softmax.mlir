// Scores ln 3 apart get the shares 1/4 and 3/4. Large scores do not overflow.
func.func @rows(%x: tensor<2x2xf32> {example.value = dense<[[0.0, 1.0986123], [1000.0, 1000.0]]> : tensor<2x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[0.25, 0.75], [0.5, 0.5]]> : tensor<2x2xf32>}) {
  %0 = "ttir.softmax"(%x) <{dimension = -1 : si32}>
      : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
