func.func @values(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<2x3xf32> {example.value = dense<[[-0.25, -1.5, 2.0], [-2.0, 0.0, -0.25]]> : tensor<2x3xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[4.875, -3.375], [-1.5, -0.5]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @then_silu(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[4.838061, -0.1116652], [-0.2736383, -0.1887703]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) <{activation = "silu"}> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @then_gelu(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[4.874997, -0.00124564], [-0.1002108, -0.1542688]]> :
        tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) <{activation = "gelu"}> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @then_softplus(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[4.882606, 0.0336457], [0.2014133, 0.474077]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) <{activation = "softplus"}> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// A program may name the activation. The op's own then does not count.
func.func @by_program(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x2xf32> {example.value = dense<[[-0.25, -2.0], [-1.5, 0.0], [2.0, -0.25]]> : tensor<3x2xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[4.875, -0.84375], [-0.375, -0.125]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) <{matmul_program_config =
      #ttnn.matmul_multi_core_reuse_multi_cast_dram_sharded_program_config< in0_block_w = 1, per_core_m = 1,
      per_core_n = 1, fused_activation = #ttnn.unary_with_param<op_type = leaky_relu, params = [0.25 : f32]>>,
      activation = "relu"}> :
      (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// The second half of the columns gates the first.
func.func @gated(
    %a: tensor<2x3xf32> {example.value = dense<[[1.5, -1.5, 1.5], [0.5, -1.75, -2.0]]> : tensor<2x3xf32>},
    %b: tensor<3x4xf32> {example.value = dense<[[1.25, 0.5, -0.25, 0.0], [-1.0, 0.0, -0.5, -1.0], [2.0, -2.0, -1.75,
        -1.25]]> : tensor<3x4xf32>})
    -> (tensor<2x2xf32> {example.value = dense<[[-1.367669, 0.3436876], [-6.809123, 17.80848]]> : tensor<2x2xf32>}) {
  %0 = "ttnn.matmul"(%a, %b) {ttnn.fused_swiglu} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @unknown(
    %a: tensor<2x3xf32>,
    %b: tensor<3x2xf32>)
    -> (tensor<2x2xf32>)
    attributes {example.error = "activation 'i0'"} {
  %0 = "ttnn.matmul"(%a, %b) <{activation = "i0"}> : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
