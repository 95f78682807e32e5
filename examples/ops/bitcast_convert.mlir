// 1.0 is 0x3F800000, and -2.0 is 0xC0000000.
func.func @values(%x: tensor<2xf32> {example.value = dense<[1.0, -2.0]> : tensor<2xf32>})
    -> (tensor<2xi32> {example.value = dense<[1065353216, -1073741824]> : tensor<2xi32>}) {
  %0 = "ttir.bitcast_convert"(%x) : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
