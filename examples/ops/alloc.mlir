// A golden holds zeros, so that runs repeat.
func.func @zeros() -> (tensor<2xf32> {example.value = dense<[0.0, 0.0]> : tensor<2xf32>}) {
  %0 = "ttir.alloc"() <{address = 64 : i64, memory_space = #ttcore.memory_space<dram>, size = 8 : i64}>
      : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
