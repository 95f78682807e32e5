// Ties round to even before the zero point is added, and the rest saturates to the spelled range.
func.func @ties(%x: tensor<5xf32> {example.value = dense<[0.25, 0.75, 1.25, 1000.0, 0xFF800000]> : tensor<5xf32>})
    -> (tensor<5x!quant.uniform<i8<-127:127>:f32, 0.5:1>> {example.value = dense<[1, 3, 3, 127, -127]> : tensor<5xi8>}) {
  %0 = "ttir.quantize"(%x)
      : (tensor<5xf32>) -> tensor<5x!quant.uniform<i8<-127:127>:f32, 0.5:1>>
  return %0 : tensor<5x!quant.uniform<i8<-127:127>:f32, 0.5:1>>
}
