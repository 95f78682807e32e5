#bfp8 = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bfp_bf8>, #ttnn.buffer_type<dram>>, <interleaved>>
#bfp4 = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bfp_bf4>, #ttnn.buffer_type<dram>>, <interleaved>>

// A tie goes to the even mantissa.
func.func @to_bf16(
    %x: tensor<4xf32> {example.value = dense<[1.003906, 1.011719, 257.0, -0.1]> : tensor<4xf32>})
    -> (tensor<4xbf16> {example.value = dense<[1.0, 1.015625, 256.0, -0.1000977]> : tensor<4xbf16>}) {
  %0 = "ttnn.typecast"(%x) : (tensor<4xf32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

func.func @to_integers(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>})
    -> (tensor<5xsi32> {example.value = dense<[-2, 0, 0, 0, 3]> : tensor<5xsi32>}) {
  %0 = "ttnn.typecast"(%x) : (tensor<5xf32>) -> tensor<5xsi32>
  return %0 : tensor<5xsi32>
}

// The first 16 share the exponent of 100, and so are whole numbers. A tie goes to the even one, and 0.502 is no
// tie, although it would be one in bf16. The last two have an exponent of their own.
func.func @to_bfp8(
    %x: tensor<1x18xf32> {example.value = dense<[[100.0, 0.5, 1.5, 2.5, -3.25, 0.5019531, 10.1, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.3, -0.07]]> : tensor<1x18xf32>})
    -> (tensor<1x18x!ttcore.tile<32x32, bfp_bf8>, #bfp8> {example.value = dense<[[100.0, 0.0, 2.0, 2.0, -3.0, 1.0,
        10.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.30078125, -0.0703125]]> : tensor<1x18xbf16>}) {
  %0 = "ttnn.typecast"(%x) : (tensor<1x18xf32>) -> tensor<1x18x!ttcore.tile<32x32, bfp_bf8>, #bfp8>
  return %0 : tensor<1x18x!ttcore.tile<32x32, bfp_bf8>, #bfp8>
}

func.func @to_bfp4(
    %x: tensor<1x18xf32> {example.value = dense<[[100.0, 0.5, 1.5, 2.5, -3.25, 0.5019531, 10.1, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.3, -0.07]]> : tensor<1x18xf32>})
    -> (tensor<1x18x!ttcore.tile<32x32, bfp_bf4>, #bfp4> {example.value = dense<[[96.0, 0.0, 0.0, 0.0, 0.0, 0.0, 16.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3125, -0.0625]]> : tensor<1x18xbf16>}) {
  %0 = "ttnn.typecast"(%x) : (tensor<1x18xf32>) -> tensor<1x18x!ttcore.tile<32x32, bfp_bf4>, #bfp4>
  return %0 : tensor<1x18x!ttcore.tile<32x32, bfp_bf4>, #bfp4>
}

// An argument is quantised too.
func.func @from_bfp4(
    %x: tensor<1x4x!ttcore.tile<32x32, bfp_bf4>, #bfp4> {example.value = dense<[[7.875, -2.5, 0.375, 1.5]]> :
        tensor<1x4xbf16>})
    -> (tensor<1x4xf32> {example.value = dense<[[7.0, -2.0, 0.0, 2.0]]> : tensor<1x4xf32>}) {
  %0 = "ttnn.typecast"(%x) : (tensor<1x4x!ttcore.tile<32x32, bfp_bf4>, #bfp4>) -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}
