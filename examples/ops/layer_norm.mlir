// Both rows lie 3 from their mean, and sqrt(9 + 7) is 4. A large mean costs no accuracy.
func.func @rows(%x: tensor<2x2xf32> {example.value = dense<[[1.0, 7.0], [10006.0, 10000.0]]> : tensor<2x2xf32>},
    %weight: tensor<2xf32> {example.value = dense<[4.0, 8.0]> : tensor<2xf32>},
    %bias: tensor<2xf32> {example.value = dense<[1.0, 2.0]> : tensor<2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[-2.0, 8.0], [4.0, -4.0]]> : tensor<2x2xf32>}) {
  %0 = "ttir.layer_norm"(%x, %weight, %bias) <{normalized_shape = array<i64: 2>, epsilon = 7.0 : f32, operandSegmentSizes = array<i32: 1, 1, 1>}>
      : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
