// Negative zero has its sign bit set.
func.func @values(%x: tensor<4xf32> {example.value = dense<[1.0, -1.0, 0.0, -0.0]> : tensor<4xf32>})
    -> (tensor<4xi1> {example.value = dense<[false, true, false, true]> : tensor<4xi1>}) {
  %0 = "ttir.signbit"(%x) : (tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}
