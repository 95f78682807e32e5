// Every element is listed.
func.func @elements() -> (tensor<2x2xi32> {example.value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}) {
  %0 = "ttir.constant"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// One element stands for all.
func.func @splat() -> (tensor<2xbf16> {example.value = dense<[-1.5, -1.5]> : tensor<2xbf16>}) {
  %0 = "ttir.constant"() <{value = dense<-1.5> : tensor<2xbf16>}> : () -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// The bytes are at the end of the file, after four that give their alignment.
func.func @resource() -> (tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>}) {
  %0 = "ttir.constant"() <{value = dense_resource<pair> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

{-# dialect_resources: {builtin: {pair: "0x040000000000803F00000040"}} #-}
