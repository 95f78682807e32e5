// What was computed from a tensor outlives it.
func.func @after_last_use(%x: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>})
    -> (tensor<2xf32> {example.value = dense<[-1.0, -2.0]> : tensor<2xf32>}) {
  %0 = "ttir.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  "ttir.dealloc"(%x) : (tensor<2xf32>) -> ()
  return %0 : tensor<2xf32>
}
