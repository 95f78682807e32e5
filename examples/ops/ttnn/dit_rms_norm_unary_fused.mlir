func.func @values(
    %x: tensor<2x4xf32> {example.value = dense<[[-0.75, -2.0, 0.25, 1.0], [1.0, 1.25, 0.5, -1.5]]> : tensor<2x4xf32>},
    %weight: tensor<4xf32> {example.value = dense<[1.5, -0.25, 1.5, 1.25]> : tensor<4xf32>},
    %bias: tensor<4xf32> {example.value = dense<[2.0, -2.0, 1.5, 0.5]> : tensor<4xf32>},
    %residual: tensor<2x4xf32> {example.value = dense<[[0.0, 1.25, 2.0, 0.0], [-1.75, 1.0, -1.25, -1.25]]> :
        tensor<2x4xf32>})
    -> (tensor<2x4xf32> {example.value = dense<[[0.9109502, -0.2501569, 3.859043, 1.124768], [1.127116, -0.2097795,
        0.6434053, -0.2782692]]> : tensor<2x4xf32>}) {
  %0 = "ttnn.dit_rms_norm_unary_fused"(%x, %weight, %bias, %residual) <{epsilon = 0.125 : f32, activation = "silu",
      operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>,
      tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
