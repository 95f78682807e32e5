// The weight may be cut into rows.
func.func @values(
    %x: tensor<2x4xf32> {example.value = dense<[[-0.75, -2.0, 0.25, 1.0], [1.0, 1.25, 0.5, -1.5]]> : tensor<2x4xf32>},
    %weight: tensor<2x2xf32> {example.value = dense<[[1.5, -0.25], [1.5, 1.25]]> : tensor<2x2xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[-0.9091373, 0.404061, 0.3030458, 1.010153], [1.271997, -0.2649995,
        0.6359987, -1.589997]]> : tensor<2x4xf32>}) {
  %0 = "ttnn.rms_norm"(%x, %weight) <{epsilon = 0.125 : f32, operandSegmentSizes = array<i32: 1, 1, 0>}> :
      (tensor<2x4xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
