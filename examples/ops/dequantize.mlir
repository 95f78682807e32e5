// Each row has its own scale and zero point.
func.func @rows(%q: tensor<2x2x!quant.uniform<u8:f32:0, {0.5:128, 2.0}>> {example.value = dense<[[0, 130], [3, 255]]> : tensor<2x2xui8>})
    -> (tensor<2x2xf32> {example.value = dense<[[-64.0, 1.0], [6.0, 510.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.dequantize"(%q)
      : (tensor<2x2x!quant.uniform<u8:f32:0, {0.5:128, 2.0}>>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
