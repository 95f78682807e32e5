func.func @values(
    %a: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %b: tensor<5xf32> {example.value = dense<[2.0, -3.0, 0.5, 0.75, -1.25]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-5.0, 1.5, 0.0, 0.5625, -3.75]> : tensor<5xf32>}) {
  %0 = "ttnn.multiply"(%a, %b) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// -(relu(a) * b), as a gated layer's activation is fused into its product.
func.func @activations(
    %a: tensor<3xf32> {example.value = dense<[-2.5, 0.75, 3.0]> : tensor<3xf32>},
    %b: tensor<3xf32> {example.value = dense<[2.0, 4.0, -1.25]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[0.0, -3.0, 3.75]> : tensor<3xf32>}) {
  %0 = "ttnn.multiply"(%a, %b) <{activations = [#ttnn.unary_with_param<op_type = neg>],
      input_tensor_a_activations = [#ttnn.unary_with_param<op_type = relu>], input_tensor_b_activations = []}> :
      (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
