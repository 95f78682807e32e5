// A golden holds zeros, so that runs repeat.
func.func @zeros() -> (tensor<2xf32> {example.value = dense<[0.0, 0.0]> : tensor<2xf32>}) {
  %0 = ttir.empty() : tensor<2xf32>
  return %0 : tensor<2xf32>
}
