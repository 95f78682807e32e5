// Copies stay beside their original.
func.func @columns(%x: tensor<2x2xi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>})
    -> (tensor<2x4xi32> {example.value = dense<[[1, 1, 2, 2], [3, 3, 4, 4]]> : tensor<2x4xi32>}) {
  %0 = "ttir.repeat_interleave"(%x) <{dim = -1 : si32, repeats = 2 : ui32}>
      : (tensor<2x2xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}
