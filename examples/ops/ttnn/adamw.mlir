// The second step.
func.func @values(
    %param: tensor<3xf32> {example.value = dense<[2.0, -1.25, 2.0]> : tensor<3xf32>},
    %grad: tensor<3xf32> {example.value = dense<[0.25, -1.0, -2.0]> : tensor<3xf32>},
    %first: tensor<3xf32> {example.value = dense<[-0.75, 0.5, -1.75]> : tensor<3xf32>},
    %second: tensor<3xf32> {example.value = dense<[0.5, 0.5, 2.0]> : tensor<3xf32>})
    -> (tensor<3xf32> {example.value = dense<[1.97886, -1.177809, 2.064897]> : tensor<3xf32>}, tensor<3xf32>
        {example.value = dense<[-0.25, -0.25, -1.875]> : tensor<3xf32>}, tensor<3xf32> {example.value =
        dense<[0.390625, 0.625, 2.5]> : tensor<3xf32>}) {
  "ttnn.adamw"(%param, %grad, %first, %second) <{lr = 0.125 : f32, beta1 = 0.5 : f32, beta2 = 0.75 : f32, beta1_pow =
      0.25 : f32, beta2_pow = 0.5625 : f32, epsilon = 0.0625 : f32, weight_decay = 0.25 : f32}> : (tensor<3xf32>,
      tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> ()
  return %param, %first, %second : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}
