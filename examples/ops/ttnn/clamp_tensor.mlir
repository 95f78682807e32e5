func.func @values(
    %x: tensor<5xf32> {example.value = dense<[-2.5, -0.5, 0.0, 0.75, 3.0]> : tensor<5xf32>},
    %low: tensor<5xf32> {example.value = dense<[-0.75, -0.25, 0.0, 0.5, 1.0]> : tensor<5xf32>},
    %high: tensor<5xf32> {example.value = dense<[0.25, 0.5, 1.0, 2.0, 9.0]> : tensor<5xf32>})
    -> (tensor<5xf32> {example.value = dense<[-0.75, -0.25, 0.0, 0.75, 3.0]> : tensor<5xf32>}) {
  %0 = "ttnn.clamp_tensor"(%x, %low, %high) : (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}
