// The mean square is 25, and sqrt(25 + 75) is 10.
func.func @row(%x: tensor<1x2xf32> {example.value = dense<[[1.0, 7.0]]> : tensor<1x2xf32>},
    %weight: tensor<2xf32> {example.value = dense<[5.0, -10.0]> : tensor<2xf32>})
    -> (tensor<1x2xf32> {example.value = dense<[[0.5, -7.0]]> : tensor<1x2xf32>}) {
  %0 = "ttir.rms_norm"(%x, %weight) <{normalized_shape = array<i64: 2>, epsilon = 75.0 : f32, operandSegmentSizes = array<i32: 1, 1, 0>}>
      : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
